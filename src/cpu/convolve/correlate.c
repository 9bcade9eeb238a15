#include "cpu/convolve/algorithm.h"
#include <math.h>
#include <string.h>

enum { NARROW_COLS = 8 };

static const struct algorithm *const algorithms[] = {&direct_algorithm, &tiles_algorithm};

const char *cpu_correlation_algorithm(int index) {
    return index >= 0 && index < (int)COUNT_OF(algorithms) ? algorithms[index]->name : NULL;
}

static bool is_allowed(const imdft_ctx *ctx, const struct correlation *problem, const struct algorithm *algorithm) {
    if (ctx->forced_algorithm)
        return strcmp(ctx->forced_algorithm, algorithm->name) == 0;
    return problem->method == IMDFT_METHOD_AUTO || problem->method == algorithm->method;
}

static imdft_status run_cheapest(imdft_ctx *ctx, const struct correlation *problem) {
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
                    "no allowed algorithm takes a kernel of %lld taps within the memory limit of %zu bytes",
                    (long long)(kernel_rows(problem) * kernel_cols(problem)), ctx->memory_limit);
    int mark = scratch_mark(ctx);
    imdft_status status = chosen->run(ctx, problem, &best);
    scratch_unwind(ctx, mark);
    return status;
}

/* The algorithms work along rows, so a tall and narrow image of one channel is laid on its side. */
imdft_status cpu_correlate(imdft_ctx *ctx, const struct correlation *problem) {
    const int64_t *size = problem->dst.size;
    if (size[AXIS_CHANNEL] > 1 || size[AXIS_COL] > NARROW_COLS || size[AXIS_ROW] <= 4 * (int64_t)NARROW_COLS)
        return run_cheapest(ctx, problem);
    struct correlation sideways = *problem;
    sideways.src = grid_transpose(problem->src);
    sideways.kernel = grid_transpose(problem->kernel);
    sideways.dst = grid_transpose(problem->dst);
    sideways.top = problem->left;
    sideways.left = problem->top;
    return run_cheapest(ctx, &sideways);
}
