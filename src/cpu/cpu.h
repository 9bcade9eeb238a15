/* What the files of the CPU back end share. */
#ifndef IMDFT_CPU_CPU_H
#define IMDFT_CPU_CPU_H

#include "core/context.h"
#include "core/error.h"
#include "cpu/pool.h"

struct cpu_state {
    struct pool pool;
    int cores; /* 0 until first needed */
};

static inline struct cpu_state *cpu_state_of(const imdft_ctx *ctx) {
    return ctx->state;
}

/* By affinity and by the container's quota. */
int count_usable_cores(void);

imdft_status cpu_copy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);
imdft_status cpu_run_elements(imdft_ctx *ctx, const struct element_job *job);
imdft_status cpu_reduce(imdft_ctx *ctx, const struct reduction *problem);

#endif
