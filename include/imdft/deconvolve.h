/* Deconvolution: estimates the image that imdft_convolve, in mode SAME with this kernel, would blur into src.
 *
 * src and the kernel are real, of any type, and dst has src's shape. The kernel has one channel or src's, and one
 * plane or src's. It is scaled to sum to 1, and dst has src's mean in every channel and plane.
 * A host kernel that is not finite or sums to 0 is refused. One on the device is not inspected, as that would wait. */
#ifndef IMDFT_DECONVOLVE_H
#define IMDFT_DECONVOLVE_H

#include <imdft/pixels.h>

typedef struct {
    double border_value;
    /* What lay outside the sharp image. By default it is unknown, as round a photograph, and is estimated with the
     * rest, which keeps the edges from ringing. Name one only if the blur really had it. */
    imdft_border border;
    imdft_type type; /* of dst: F64 for an F64 source, else F32. The work is F64 if src or dst is, else F32. */
    int reserved[12];
} imdft_deconvolve_options;

/* Multiplies the spectrum by conj(K) / (|K|^2 + noise). `noise` >= 0 is the power of the noise over that of the
 * signal: 0.01 suits most photographs, and less is sharper and grainier. */
IMDFT_API imdft_status imdft_wiener(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                    double noise, const imdft_deconvolve_options *options);

/* Takes `iterations` >= 1 steps from a flat image. The result is never negative: negative pixels of src count as 0,
 * in its mean too, and a host kernel with negative weights is refused. */
IMDFT_API imdft_status imdft_richardson_lucy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel,
                                             imdft_mat *dst, int iterations, const imdft_deconvolve_options *options);

#endif
