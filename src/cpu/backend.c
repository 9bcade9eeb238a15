#include "core/memory.h"
#include "cpu/cpu.h"
#include "cpu/levels.h"
#include <stdlib.h>

static imdft_status cpu_open(imdft_ctx *ctx) {
    ctx->state = host_allocate_zeroed(sizeof(struct cpu_state));
    if (!ctx->state)
        return IMDFT_ERROR_MEMORY;
    cpu_force_level(ctx, cpu_best_level());
    return IMDFT_OK;
}

static void cpu_close(imdft_ctx *ctx) {
    if (ctx->state)
        pool_stop(&cpu_state_of(ctx)->pool);
    free(ctx->state);
}

static imdft_status cpu_allocate(imdft_ctx *ctx, size_t bytes, void **block) {
    (void)ctx;
    *block = host_allocate(bytes);
    return *block ? IMDFT_OK : IMDFT_ERROR_MEMORY;
}

const struct backend cpu_backend = {
    .open = cpu_open,
    .close = cpu_close,
    .allocate = cpu_allocate,
    .release = host_release,
    .copy = cpu_copy,
    .run_elements = cpu_run_elements,
    .reduce = cpu_reduce,
    .transform = cpu_transform,
    .correlate = cpu_correlate,
    .correlation_algorithm = cpu_correlation_algorithm,
};
