/* Cached cuFFT plans, which share the context's scratch as their work area. */
#ifndef IMDFT_CUDA_TRANSFORM_CUFFT_PLAN_H
#define IMDFT_CUDA_TRANSFORM_CUFFT_PLAN_H

#include <cufft.h>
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

struct cufft_plan {
    cufftHandle handle;
    size_t work_bytes;
    void *work;
    cudaStream_t stream;
    /* For a real inverse: whether its input must be made symmetric first. */
    enum { SYMMETRY_UNTESTED, SYMMETRY_NEEDED, SYMMETRY_NOT_NEEDED } symmetry;
};

/* It lasts at least until the running call ends. */
imdft_status find_cufft_plan(imdft_ctx *ctx, const struct cufft_layout *layout, imdft_plan_kind kind, bool in_double,
                             struct cufft_plan **found);
imdft_status run_cufft_plan(imdft_ctx *ctx, struct cufft_plan *plan, imdft_plan_kind kind, void *src, void *dst);

#endif
