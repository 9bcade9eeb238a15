/* Transforms on the GPU. */
#ifndef IMDFT_CUDA_TRANSFORM_TRANSFORM_H
#define IMDFT_CUDA_TRANSFORM_TRANSFORM_H

#include "core/problems.h"

imdft_status cuda_transform(imdft_ctx *ctx, const struct transform *problem);

/* The algorithms, for a source that is not padded. cuFFT takes any. */
bool two_passes_apply(const imdft_ctx *ctx, const struct transform *problem);
imdft_status transform_in_two_passes(imdft_ctx *ctx, const struct transform *problem);
imdft_status transform_with_cufft(imdft_ctx *ctx, const struct transform *problem);

#endif
