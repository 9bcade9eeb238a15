/* Element-wise arithmetic, sums and extremes. Every result is a matrix, so a pipeline need not leave the device. */
#ifndef IMDFT_ARITHMETIC_H
#define IMDFT_ARITHMETIC_H

#include <imdft/mat.h>

typedef struct {
    double b_scale; /* b is multiplied by this first; 0 means 1 */
    /* Of dst: F64 for an a of F64 or CF64, else F32, and complex if a or b is. Integers round and saturate as in
     * imdft_convert. A real type is refused for a complex result. */
    imdft_type type;
    int reserved[13];
} imdft_arithmetic_options;

/* a and b have any types. Their planes, rows, cols and channels each agree or are 1 on one side, which then serves
 * all of the other's, as in numpy. The work is F64 if a, b or dst has 64-bit parts or is S32, else F32. */
IMDFT_API imdft_status imdft_add(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                 const imdft_arithmetic_options *options);
IMDFT_API imdft_status imdft_subtract(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                      const imdft_arithmetic_options *options);
IMDFT_API imdft_status imdft_multiply(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                      const imdft_arithmetic_options *options);

/* a conj(b) / (|b|^2 + lambda), and 0 where that divisor is 0; lambda >= 0. With lambda 0 it is a / b. */
IMDFT_API imdft_status imdft_divide(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                    double lambda, const imdft_arithmetic_options *options);

/* Over the rows and cols of a real src, in F64. `sum` is F64 and 1x1, with src's planes and channels. */
IMDFT_API imdft_status imdft_sum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *sum);

/* `value` is as `sum` above. `position` is S32 and 1x2, row then col, with src's planes and channels. Either may be
 * NULL. The first of equals is taken, row by row. NaN is passed over; all NaN gives NaN at 0,0. */
IMDFT_API imdft_status imdft_minimum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *value, imdft_mat *position);
IMDFT_API imdft_status imdft_maximum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *value, imdft_mat *position);

#endif
