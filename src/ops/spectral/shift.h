/* The two stages of registration. The images are F64, of one channel and one size, and slightly blurred.
 * `shift` has the fields that core/rules/shift_fit.h lists, for each pair of planes. */
#ifndef IMDFT_OPS_SPECTRAL_SHIFT_H
#define IMDFT_OPS_SPECTRAL_SHIFT_H

#include "core/rules/shift_fit.h"
#include "ops/spectral/steps.h"

/* Tries every whole shift of up to half the size. */
imdft_status search_shift(struct call *call, const imdft_mat *a, const imdft_mat *b, const imdft_mat *shift);

/* Improves a shift that is right to about a pixel, or to a few for smooth images. */
imdft_status refine_shift(struct call *call, const imdft_mat *a, const imdft_mat *b, const imdft_mat *shift);

#endif
