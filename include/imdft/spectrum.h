/* Products, quotients, layouts and pictures of spectra. */
#ifndef IMDFT_SPECTRUM_H
#define IMDFT_SPECTRUM_H

#include <imdft/dft.h>

typedef struct {
    int conj_b;
    imdft_layout layout; /* must say CCS for a real a, so that two images are never taken for spectra */
    imdft_axes axes;     /* matters for CCS only */
    int reserved[9];
} imdft_mul_options;

/* Complex a and b: element by element (half or full). Complex a, real b: b is a gain. Both real: CCS.
 * a and b have one precision. A b of one channel or one plane serves all of a's. */
IMDFT_API imdft_status imdft_mul_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                           const imdft_mul_options *options);
IMDFT_API imdft_status imdft_mul_and_scale_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b,
                                                     imdft_mat *dst, double scale, const imdft_mul_options *options);

/* a conj(b) / (|b|^2 + lambda), and 0 where that divisor is 0; lambda >= 0. With conj_b, conj(b) stands for b. */
IMDFT_API imdft_status imdft_div_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                           double lambda, const imdft_mul_options *options);

/* Stores the spectrum of real data in another layout. `options` describes src as it would for imdft_idft_real:
 * axes, layout, and for HALF the size of the halved axis. Its scale must be NONE. */
IMDFT_API imdft_status imdft_convert_layout(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_layout layout,
                                            const imdft_dft_options *options);

/* |z|, ln(1 + |z|), and the angle from -pi to pi, of each element of a complex matrix. */
IMDFT_API imdft_status imdft_magnitude(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);
IMDFT_API imdft_status imdft_log_magnitude(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);
IMDFT_API imdft_status imdft_phase(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

/* Moves element 0 to n/2 on each transformed axis, and back, as numpy does. Any type. */
IMDFT_API imdft_status imdft_fftshift(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_axes axes);
IMDFT_API imdft_status imdft_ifftshift(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_axes axes);

#endif
