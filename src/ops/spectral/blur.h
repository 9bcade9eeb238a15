/* The blur that a deconvolution undoes, as a linear map from a sharp image to the one that is seen. */
#ifndef IMDFT_OPS_SPECTRAL_BLUR_H
#define IMDFT_OPS_SPECTRAL_BLUR_H

#include "ops/spectral/steps.h"

struct blur {
    imdft_mat kernel; /* of the work's type, as all the images below are */
    /* With DEFAULT the sharp image has the shape that blur_reach gives, and needs no border. */
    imdft_border border;
    double border_value;
};

/* Of all the pixels that are blurred into `seen`. That starts (kernel.rows - 1) / 2 rows in, and cols likewise. */
imdft_status blur_reach(const struct blur *blur, const imdft_mat *seen, struct shape *shape);

imdft_status blur_apply(imdft_ctx *ctx, const struct blur *blur, const imdft_mat *sharp, imdft_mat *seen);

/* The transpose: each sharp pixel gets the sum of those that it is blurred into, with the same weights. */
imdft_status blur_gather(struct call *call, const struct blur *blur, const imdft_mat *seen, imdft_mat *sharp);

#endif
