/* An image prepared for filtering through its spectrum: without its mean, and with a margin to the right and below
 * that keeps opposite edges apart. */
#ifndef IMDFT_OPS_SPECTRAL_PADDED_H
#define IMDFT_OPS_SPECTRAL_PADDED_H

#include "ops/spectral/steps.h"

struct padding {
    double row_reach, col_reach; /* how far the filter spreads a pixel */
    imdft_border border;         /* DEFAULT: a smooth first guess, for estimate_margin */
    double border_value;
};

struct padded {
    imdft_mat image, spectrum;
    imdft_mat inside; /* the view of `image` that the source fills */
    imdft_mat sum;    /* of the source */
};

/* `work` is F32 or F64. Fills all but the spectrum. */
imdft_status padded_create(struct call *call, const imdft_mat *src, struct padding padding, imdft_type work,
                           struct padded *padded);

/* From the padded spectrum to `dst`, which has the padded image's shape. Destroys the spectrum. */
imdft_status padded_invert(imdft_ctx *ctx, struct padded *padded, imdft_mat *dst);

/* dst = `src`, of the padded image's shape, with its spectrum multiplied by `gain`. dst may be src. */
imdft_status padded_apply_gain(imdft_ctx *ctx, struct padded *padded, const imdft_mat *src, const imdft_mat *gain,
                               imdft_mat *dst);

/* Refills the margin so that the image's power spectrum, weighted by `roughness`, is least. With weights that are
 * the inverse of the power that such images have, this is their most likely continuation. */
imdft_status estimate_margin(struct call *call, struct padded *padded, const imdft_mat *roughness, int steps);

#endif
