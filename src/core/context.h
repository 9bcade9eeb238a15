/* The inside of a context. */
#ifndef IMDFT_CORE_CONTEXT_H
#define IMDFT_CORE_CONTEXT_H

#include "core/backend.h"

struct imdft_ctx {
    const struct backend *backend;
    void *state; /* the back end's own */
    int device;
    int threads; /* as set: 0 means the cores this process may use */
    size_t memory_limit;
    imdft_progress progress;
    void *progress_user;

    struct stored *stored; /* scratch blocks and cache entries, most recently used first */
    int scratch_depth;
    uint64_t call_serial; /* counts outermost calls */
    int call_depth;       /* an operation may be built from other public calls */
    bool capturing;       /* the running call is being recorded in a CUDA graph */
    uint64_t last_kernel_id;

    /* For tests: one of the back end's algorithm names, or NULL. If it declines, the call gives IMDFT_ERROR_LIMIT. */
    const char *forced_algorithm;

    char device_name[128];
    char last_algorithm[64];
};

/* Brackets a public call: names it in messages and makes the device current. Leave only after a successful enter. */
imdft_status context_enter(imdft_ctx *ctx, const char *call_name);
void context_leave(imdft_ctx *ctx);

/* `action` is what the call would have to do: "plan", "allocate" or "wait". */
imdft_status context_refuse_in_capture(const imdft_ctx *ctx, const char *action);

imdft_status context_wait(imdft_ctx *ctx);
void context_name_algorithm(imdft_ctx *ctx, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* From the calling thread only, with fractions below 1: the operation reports the end. */
void context_report_progress(const imdft_ctx *ctx, double fraction);

#endif
