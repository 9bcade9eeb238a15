/* Convolution and correlation.
 *
 * With a kernel k of kh x kw, ay = kh/2 + origin_row and ax = kw/2 + origin_col, mode SAME is
 *     convolve:   dst(y,x) = sum k(i,j) src(y - i + ay, x - j + ax)    scipy.ndimage.convolve
 *     correlate:  dst(y,x) = sum k(i,j) src(y + i - ay, x + j - ax)    cv::filter2D, scipy.ndimage.correlate
 * and needs 0 <= ay < kh and 0 <= ax < kw. FULL has rows + kh - 1 rows, with ay = 0 to convolve and kh - 1 to
 * correlate; columns likewise. VALID is the part of FULL that reads no border, and refuses a kernel larger on
 * either axis. Both are scipy.signal's, and refuse an origin.
 * Kernels have any size and are never normalised. The border starts at a view's own edge and repeats as far as
 * needed; an axis of length 1 repeats its pixel. Convolution is 2D: planes are a batch, never a third axis. */
#ifndef IMDFT_CONVOLVE_H
#define IMDFT_CONVOLVE_H

#include <imdft/pixels.h>

typedef enum { IMDFT_MODE_SAME = 0, IMDFT_MODE_VALID, IMDFT_MODE_FULL } imdft_mode;

/* DIRECT confines a NaN, an infinity or a huge pixel's rounding error to the kernel's rectangle. FFT, and so
 * AUTO, may spread them anywhere in that channel of that plane. */
typedef enum { IMDFT_METHOD_AUTO = 0, IMDFT_METHOD_DIRECT, IMDFT_METHOD_FFT } imdft_method;

typedef struct {
    double border_value;
    int correlate;
    imdft_mode mode;
    imdft_border border; /* by default REFLECT_101 for SAME, CONSTANT for FULL */
    int origin_row, origin_col;
    imdft_type type; /* of dst: F64 for an F64 source, else F32. The work is F64 if src or dst is, else F32. */
    imdft_method method;
    int reserved[9];
} imdft_convolve_options;

/* Real src and kernel of any type. The kernel has one channel or src's. Planes pair up, and a single plane on
 * either side serves all of the other's (a batch, or a filter bank). */
IMDFT_API imdft_status imdft_convolve(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                      const imdft_convolve_options *options);

/* For many images: keeps a copy of the kernel and its spectrum. Images may differ in size and type. */
typedef struct imdft_convolver imdft_convolver;
IMDFT_API imdft_status imdft_convolver_create(imdft_ctx *ctx, const imdft_mat *kernel,
                                              const imdft_convolve_options *options, imdft_convolver **convolver);
IMDFT_API imdft_status imdft_convolver_apply(imdft_convolver *convolver, const imdft_mat *src, imdft_mat *dst);
IMDFT_API void imdft_convolver_destroy(imdft_convolver *convolver);

#endif
