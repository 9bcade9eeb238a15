/* Cached cuFFT plans, which share the context's scratch as their work area. */
#ifndef IMDFT_CUDA_TRANSFORM_CUFFT_PLAN_H
#define IMDFT_CUDA_TRANSFORM_CUFFT_PLAN_H

#include <imdft/dft.h>

/* cuFFT's "advanced data layout", in elements. */
struct cufft_side {
    long long embed[3], stride, distance;
};

/* It is a cache key too, so unused entries are 0. */
struct cufft_layout {
    long long rank, size[3], batch;
    struct cufft_side src, dst;
};

imdft_status run_cufft(imdft_ctx *ctx, const struct cufft_layout *layout, imdft_plan_kind kind, bool in_double,
                       void *src, void *dst);

#endif
