/* The sum and the sum of squares of every window of an image, as the two parts of a CF64 matrix. */
#ifndef IMDFT_OPS_SPECTRAL_WINDOWS_H
#define IMDFT_OPS_SPECTRAL_WINDOWS_H

#include "ops/spectral/steps.h"

/* Along one axis, window i covers `length` pixels from first + i, and there are `count`. Outside are zeros. */
struct windows {
    int first, length, count;
};

/* `image` is F64. `moments` is a new temporary, as is `whole`, the 1x1 moments of the image, unless NULL. */
imdft_status window_moments(struct call *call, const imdft_mat *image, struct windows down, struct windows across,
                            imdft_mat *moments, imdft_mat *whole);

#endif
