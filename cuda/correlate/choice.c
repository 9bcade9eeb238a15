#include "correlate/choice.h"

#include "core/memory.h"
#include "core/store.h"
#include "correlate/fused_tiles.h"
#include "correlate/overlap_save.h"
#include "correlate/three_passes.h"
#include "state.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct algorithm *const ALGORITHMS[] = {&direct_sum_algorithm, &fused_tiles_algorithm,
                                                     &three_passes_algorithm, &cufft_tiles_algorithm};

struct named_choice {
    struct choice choice;
    int64_t planes; /* that it covers: all, or one part of a bank */
    char name[sizeof((imdft_ctx *)NULL)->last_algorithm];
};

static const char CHOICE_KEY = 0;

/* Between them, these run every kernel. */
const char *cuda_correlation_algorithm(int index) {
#define FUSED_NAME(rows, cols, ...) "tiles " #rows "x" #cols,
#define THREE_PASSES_NAME(rows, cols, ...) "three passes " #rows "x" #cols,
    static const char *const names[] = {"direct", FOR_EACH_FUSED_TILE(FUSED_NAME)
                                                      FOR_EACH_LINE_LENGTH(THREE_PASSES_NAME) "cufft tiles"};
    return index >= 0 && (size_t)index < COUNT_OF(names) ? names[index] : NULL;
}

static struct named_choice with_name(const struct choice *choice) {
    struct named_choice named = {.choice = *choice};
    (void)snprintf(named.name, sizeof named.name, choice->algorithm->uses_fft ? "%s %dx%d" : "%s",
                   choice->algorithm->name, choice->tiling.rows, choice->tiling.cols);
    return named;
}

double mean_share(const struct contest *contest, int64_t blocks) {
    return (double)blocks / queue_of(contest->ctx)->multiprocessors;
}

double busiest_share(const struct contest *contest, int64_t blocks) {
    return (double)ceil_div(blocks, queue_of(contest->ctx)->multiprocessors);
}

void contest_enter(struct contest *contest, const struct choice *choice) {
    const char *forced = contest->ctx->forced_algorithm;
    if (choice->bytes > contest->room ||
        (contest->best.algorithm && choice->microseconds >= contest->best.microseconds))
        return;
    if (!forced || strcmp(forced, choice->algorithm->name) == 0 || strcmp(forced, with_name(choice).name) == 0)
        contest->best = *choice;
}

static struct choice cheapest_for(const imdft_ctx *ctx, const struct correlation *problem) {
    struct contest contest = {ctx, problem, store_room(ctx), {0}};
    for (size_t i = 0; i < COUNT_OF(ALGORITHMS); i++)
        if (problem->method != (ALGORITHMS[i]->uses_fft ? IMDFT_METHOD_DIRECT : IMDFT_METHOD_FFT))
            ALGORITHMS[i]->offer(&contest);
    return contest.best;
}

static imdft_status choose(imdft_ctx *ctx, const struct correlation *problem, struct named_choice *chosen) {
    struct choice best = cheapest_for(ctx, problem);
    int64_t all = problem->dst.size[AXIS_PLANE], best_planes = all;
    /* Under a limit, the spectra of all of a kernel's planes may not fit at once, or only in poor tiles. */
    for (int64_t planes = problem->kernel.size[AXIS_PLANE]; ctx->memory_limit && planes > 1;) {
        planes = ceil_div(planes, 2);
        struct correlation part = correlation_of_planes(problem, 0, planes);
        struct choice in_parts = cheapest_for(ctx, &part);
        in_parts.microseconds *= (double)ceil_div(all, planes);
        if (in_parts.algorithm && (!best.algorithm || in_parts.microseconds < best.microseconds)) {
            best = in_parts;
            best_planes = planes;
        }
    }
    if (!best.algorithm && ctx->forced_algorithm)
        return fail(IMDFT_ERROR_LIMIT, "the algorithm \"%s\" declines the problem", ctx->forced_algorithm);
    if (!best.algorithm)
        return fail(IMDFT_ERROR_LIMIT,
                    "no tile for a kernel of %" PRId64 "x%" PRId64 " fits the memory limit of %zu bytes",
                    problem->kernel.size[AXIS_ROW], problem->kernel.size[AXIS_COL], ctx->memory_limit);
    *chosen = with_name(&best);
    chosen->planes = best_planes;
    return IMDFT_OK;
}

static struct cache_key key_of(const imdft_ctx *ctx, const struct correlation *problem) {
    struct cache_key key = {&CHOICE_KEY,
                            0,
                            {problem->precision, problem->method, problem->kernel_id != 0, problem->kernel.type,
                             queue_of(ctx)->shared_bytes}};
    enum { DST_SIZE = 5, KERNEL_SIZE = DST_SIZE + AXIS_COUNT, FORCED = KERNEL_SIZE + AXIS_COUNT };
    memcpy(&key.words[DST_SIZE], problem->dst.size, sizeof problem->dst.size);
    memcpy(&key.words[KERNEL_SIZE], problem->kernel.size, sizeof problem->kernel.size);
    if (ctx->forced_algorithm)
        (void)snprintf((char *)&key.words[FORCED], sizeof key.words - FORCED * sizeof key.words[0], "%s",
                       ctx->forced_algorithm);
    return key;
}

static void free_choice(imdft_ctx *ctx, void *choice) {
    (void)ctx;
    free(choice);
}

static imdft_status find_choice(imdft_ctx *ctx, const struct correlation *problem, struct named_choice **found) {
    struct cache_key key = key_of(ctx, problem);
    *found = cache_find(ctx, &key);
    /* Spectra that a graph holds count against the room, though a repeat needs no more than them. */
    if (*found && (ctx->capturing || (*found)->choice.bytes <= store_room(ctx)))
        return IMDFT_OK;
    TRY(context_refuse_in_capture(ctx, "plan"));
    struct named_choice chosen;
    TRY(choose(ctx, problem, &chosen));
    if (!*found) {
        struct named_choice *kept = host_allocate(sizeof *kept);
        TRY(kept ? cache_add(ctx, &key, kept, 0, free_choice) : IMDFT_ERROR_MEMORY);
        *found = kept;
    }
    **found = chosen;
    return IMDFT_OK;
}

static imdft_status run_part(imdft_ctx *ctx, const struct correlation *problem, const struct named_choice *chosen,
                             int64_t first) {
    int64_t planes = min64(chosen->planes, problem->dst.size[AXIS_PLANE] - first);
    struct correlation part = correlation_of_planes(problem, first, planes);
    struct choice choice = chosen->choice;
    choice.tiling.count = choice.tiling.count / chosen->planes * planes;
    int mark = scratch_mark(ctx);
    imdft_status status = run_tiles(ctx, &part, &choice);
    scratch_unwind(ctx, mark);
    return status;
}

imdft_status cuda_correlate(imdft_ctx *ctx, const struct correlation *problem) {
    struct named_choice *chosen;
    TRY(find_choice(ctx, problem, &chosen));
    for (int64_t first = 0; first < problem->dst.size[AXIS_PLANE]; first += chosen->planes)
        TRY(run_part(ctx, problem, chosen, first));
    memcpy(ctx->last_algorithm, chosen->name, sizeof chosen->name);
    return IMDFT_OK;
}
