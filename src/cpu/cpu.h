/* What the files of the CPU back end share. */
#ifndef IMDFT_CPU_CPU_H
#define IMDFT_CPU_CPU_H

#include "core/context.h"
#include "core/error.h"
#include "core/store.h"
#include "cpu/pool.h"
#include "cpu/vector/loops.h"

struct cpu_state {
    struct pool pool;
    int cores; /* 0 until first needed */
    const struct vector_loops *f32, *f64;
};

static inline struct cpu_state *cpu_state_of(const imdft_ctx *ctx) {
    return ctx->state;
}

/* The loops that work on `type` is done with. */
static inline const struct vector_loops *loops_for(const imdft_ctx *ctx, imdft_type type) {
    return type_is_double(type) ? cpu_state_of(ctx)->f64 : cpu_state_of(ctx)->f32;
}

/* Of the element with this index, counting with the last axis fastest. */
static inline struct place place_of(const struct grid *grid, int64_t index) {
    struct place place;
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        place.at[axis] = index % grid->size[axis];
        index /= grid->size[axis];
    }
    return place;
}

/* Lays out parts of one block: gives the offset of the next, and counts it in `total`. */
static inline int64_t reserve(int64_t *total, int64_t bytes) {
    int64_t offset = *total;
    *total += round_up(bytes, CACHE_LINE);
    return offset;
}

/* Scratch with a share for each worker. */
struct workspace {
    char *memory;
    int64_t share_bytes;
};

static inline char *workspace_share(const struct workspace *workspace, int worker) {
    return workspace->memory + worker * workspace->share_bytes;
}

/* Lowers `workers` if the memory limit asks for it. */
imdft_status workspace_take(imdft_ctx *ctx, int64_t share_bytes, int *workers, struct workspace *workspace);

/* By affinity and by the container's quota. */
int count_usable_cores(void);

imdft_status cpu_copy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);
imdft_status cpu_run_elements(imdft_ctx *ctx, const struct element_job *job);
imdft_status cpu_reduce(imdft_ctx *ctx, const struct reduction *problem);
imdft_status cpu_transform(imdft_ctx *ctx, const struct transform *problem);
imdft_status cpu_correlate(imdft_ctx *ctx, const struct correlation *problem);
const char *cpu_correlation_algorithm(int index);

#endif
