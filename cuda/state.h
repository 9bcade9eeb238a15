/* What a CUDA context keeps, and how CUDA's failures become imdft's. */
#ifndef IMDFT_CUDA_STATE_H
#define IMDFT_CUDA_STATE_H

#include "core/context.h"
#include "core/error.h"
#include "driver.h"
#include "queue.h"

enum { BAND_SLOTS = 3 };

/* For bands of host images; made on first need. */
struct transfer_lanes {
    cudaStream_t up, down;
    cudaEvent_t uploaded[BAND_SLOTS], computed[BAND_SLOTS], downloaded[BAND_SLOTS];
};

struct cuda_state {
    struct queue queue;
    int ordinal;
    CUcontext callers_context; /* during a call */
    cudaEvent_t handover;      /* from one stream to another */
    struct transfer_lanes lanes;
};

static inline __attribute__((unused)) struct cuda_state *state_of(const imdft_ctx *ctx) {
    return ctx->state;
}

static inline __attribute__((unused)) const struct queue *queue_of(const imdft_ctx *ctx) {
    return &state_of(ctx)->queue;
}

/* `doing` completes "... failed". */
imdft_status cuda_status(cudaError_t error, const char *doing);

#endif
