/* The whole seam between operations and devices. Work may be queued; `wait` ends it. */
#ifndef IMDFT_CORE_BACKEND_H
#define IMDFT_CORE_BACKEND_H

#include "core/element_job.h"
#include "core/mat.h"
#include "core/problems.h"

struct backend {
    /* Sets ctx->state and ctx->device_name, or says why it cannot start. */
    imdft_status (*open)(imdft_ctx *ctx);
    void (*close)(imdft_ctx *ctx);

    /* For scratch and matrices, aligned to 64 bytes or more. */
    imdft_status (*allocate)(imdft_ctx *ctx, size_t bytes, void **block);
    buffer_release release;

    /* Checked matrices of one shape and type that do not overlap, at any alignment, on the host or the device. */
    imdft_status (*copy)(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);

    imdft_status (*run_elements)(imdft_ctx *ctx, const struct element_job *job);
    imdft_status (*reduce)(imdft_ctx *ctx, const struct reduction *problem);
    imdft_status (*transform)(imdft_ctx *ctx, const struct transform *problem);
    imdft_status (*correlate)(imdft_ctx *ctx, const struct correlation *problem);

    /* The names that ctx->forced_algorithm takes, by index; NULL past the last. */
    const char *(*correlation_algorithm)(int index);

    /* NULL for a back end that works on the host. */
    const struct device_calls *device;
};

/* What only a back end with its own memory and a queue has. */
struct device_calls {
    /* Make the device current and set ctx->capturing; restore the caller's device. */
    imdft_status (*enter)(imdft_ctx *ctx);
    void (*leave)(imdft_ctx *ctx);
    imdft_status (*wait)(imdft_ctx *ctx);
    imdft_status (*set_stream)(imdft_ctx *ctx, void *stream);

    imdft_status (*allocate_pinned)(imdft_ctx *ctx, size_t bytes, void **block);
    buffer_release release_pinned;
    bool (*is_pinned)(const void *pointer);
    int (*device_of)(const void *pointer);

    /* A copy into a continuous dst that has read the host src when it returns, without waiting if src is small. */
    imdft_status (*send)(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);

    /* As `correlate`, in bands, for checked matrices of which one or both are on the host. They stand in for the
     * problem's src and dst, whose sizes alone count. Waits. */
    imdft_status (*correlate_in_bands)(imdft_ctx *ctx, const struct correlation *problem, const imdft_mat *src,
                                       const imdft_mat *dst);
};

extern const struct backend cpu_backend;
extern const struct backend cuda_backend;

/* NULL in a build without CUDA. */
const struct backend *find_cuda_backend(void);

#endif
