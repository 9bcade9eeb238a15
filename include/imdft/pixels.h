/* Moving, filling, converting and rearranging pixels. */
#ifndef IMDFT_PIXELS_H
#define IMDFT_PIXELS_H

#include <imdft/mat.h>

/* What lies outside a matrix. It starts at a view's own edge and repeats as far as needed. */
typedef enum {
    IMDFT_BORDER_DEFAULT = 0, /* each call says which */
    IMDFT_BORDER_CONSTANT,    /* vv|abcd, v = border_value */
    IMDFT_BORDER_REPLICATE,   /* aa|abcd */
    IMDFT_BORDER_REFLECT,     /* ba|abcd */
    IMDFT_BORDER_REFLECT_101, /* cb|abcd */
    IMDFT_BORDER_WRAP         /* cd|abcd */
} imdft_border;

/* To ctx's device and to the host; both wait. On a CPU context they copy. */
IMDFT_API imdft_status imdft_upload(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);
IMDFT_API imdft_status imdft_download(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

/* These only queue: the host side is pinned, dst is allocated, and both are left alone until the stream is done. */
IMDFT_API imdft_status imdft_upload_async(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);
IMDFT_API imdft_status imdft_download_async(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

IMDFT_API imdft_status imdft_copy(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

/* Copies where the mask is not 0. The mask is U8 with src's rows and cols; one channel or plane serves all.
 * Elsewhere dst keeps its values, or is 0 if this call allocates it. */
IMDFT_API imdft_status imdft_copy_masked(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_mat *mask);

/* dst shares a continuous src, and is otherwise replaced by a continuous copy where src lives. */
IMDFT_API imdft_status imdft_make_continuous(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

/* `count` is 1, for every channel, or the number of channels; a complex matrix also takes a real and an imaginary
 * part for each channel. Values round as in imdft_convert. `mask` is NULL or as in imdft_copy_masked. */
IMDFT_API imdft_status imdft_fill(imdft_ctx *ctx, imdft_mat *mat, const double *values, int count,
                                  const imdft_mat *mask);

/* dst = src * scale + offset, evaluated in F64. To integers: round half to even, saturate, NaN to 0.
 * Type 0 keeps src's. Real becomes complex with no imaginary part; complex to real is refused. */
IMDFT_API imdft_status imdft_convert(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_type type,
                                     double scale, double offset);

/* Swaps the rows and cols of every plane. dst may be src: a matrix that is not square is then reallocated. */
IMDFT_API imdft_status imdft_transpose(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst);

/* Adds a border of these widths. The default border is CONSTANT. */
IMDFT_API imdft_status imdft_pad(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, int top, int bottom, int left,
                                 int right, imdft_border border, double border_value);

/* `count` must be src's channels: dsts[i] gets channel i. */
IMDFT_API imdft_status imdft_split(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dsts, int count);

/* Interleaves the channels of `count` matrices of one size and type, in order. */
IMDFT_API imdft_status imdft_merge(imdft_ctx *ctx, const imdft_mat *srcs, int count, imdft_mat *dst);

#endif
