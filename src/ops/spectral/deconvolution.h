/* What the two deconvolutions share: their checks, and their matrices made ready. */
#ifndef IMDFT_OPS_SPECTRAL_DECONVOLUTION_H
#define IMDFT_OPS_SPECTRAL_DECONVOLUTION_H

#include "ops/spectral/blur.h"
#include <imdft/deconvolve.h>

struct deconvolution {
    imdft_mat src, result; /* they may coincide */
    struct blur blur;      /* its kernel sums to 1 */
};

enum kernel_signs { ANY_SIGNS, NO_NEGATIVE_WEIGHTS };

imdft_status deconvolution_begin(struct call *call, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                 const imdft_deconvolve_options *options, enum kernel_signs signs,
                                 struct deconvolution *problem);

#endif
