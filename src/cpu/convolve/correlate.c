#include "cpu/convolve/algorithm.h"
#include <math.h>
#include <string.h>

static const struct algorithm *const algorithms[] = {&direct_algorithm, &tiles_algorithm};

const char *cpu_correlation_algorithm(int index) {
    return index >= 0 && index < (int)COUNT_OF(algorithms) ? algorithms[index]->name : NULL;
}

static bool is_allowed(const imdft_ctx *ctx, const struct correlation *problem, const struct algorithm *algorithm) {
    if (ctx->forced_algorithm)
        return strcmp(ctx->forced_algorithm, algorithm->name) == 0;
    return problem->method == IMDFT_METHOD_AUTO || problem->method == algorithm->method;
}

imdft_status cpu_correlate(imdft_ctx *ctx, const struct correlation *problem) {
    const struct algorithm *chosen = NULL;
    struct proposal best = {.cycles = INFINITY};
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        if (!is_allowed(ctx, problem, algorithms[i]))
            continue;
        struct proposal proposal = algorithms[i]->propose(ctx, problem);
        if (proposal.cycles < best.cycles) {
            best = proposal;
            chosen = algorithms[i];
        }
    }
    if (!chosen)
        return fail(IMDFT_ERROR_LIMIT,
                    "no allowed algorithm takes a %lldx%lld kernel within the memory limit of %zu bytes",
                    (long long)kernel_rows(problem), (long long)kernel_cols(problem), ctx->memory_limit);
    int mark = scratch_mark(ctx);
    imdft_status status = chosen->run(ctx, problem, &best);
    scratch_unwind(ctx, mark);
    return status;
}
