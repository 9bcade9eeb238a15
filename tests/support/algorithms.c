#include "support/algorithms.h"

#include "core/context.h"
#include "support/running.h"
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ALGORITHMS = 64 };

struct tally {
    _Atomic(const char *) name;
    atomic_int accepted, declined;
};

static struct tally (*tallies)[MOST_ALGORITHMS]; /* CPU, then CUDA */
static _Thread_local struct tally *forced;
static _Thread_local char algorithm_text[160];
static _Thread_local const imdft_ctx *selected_on;

bool algorithm_select(imdft_ctx *ctx, int round) {
    const char *name = round > 0 ? ctx->backend->correlation_algorithm(round - 1) : NULL;
    REQUIRE(round <= MOST_ALGORITHMS, "too many algorithms");
    ctx->forced_algorithm = name;
    forced = name ? &tallies[ctx->device != IMDFT_HOST][round - 1] : NULL;
    if (forced)
        forced->name = name;
    selected_on = round == 0 || name ? ctx : NULL;
    algorithm_text[0] = '\0';
    return selected_on != NULL;
}

bool algorithm_accepted(imdft_status status) {
    snprintf(algorithm_text, sizeof algorithm_text, " {%s: %s}", forced ? forced->name : "automatic",
             selected_on && status == IMDFT_OK ? imdft_ctx_last_algorithm(selected_on) : "-");
    if (forced && status == IMDFT_ERROR_LIMIT) {
        forced->declined++;
        return false;
    }
    if (forced)
        forced->accepted++;
    return EXPECT_OK(status);
}

bool algorithm_is_direct(const imdft_ctx *ctx) {
    return ctx->forced_algorithm && strstr(ctx->forced_algorithm, "direct");
}

const char *selection_text(void) {
    return algorithm_text;
}

void algorithms_start_tally(void) {
    tallies = shared_allocate(2 * sizeof *tallies);
}

void algorithms_print_tally(void) {
    for (int on_cuda = 0; on_cuda < 2; on_cuda++)
        for (const struct tally *tally = tallies[on_cuda]; tally->name; tally++)
            printf("%s \"%s\" took %d cases and declined %d\n", on_cuda ? "cuda" : "cpu", tally->name, tally->accepted,
                   tally->declined);
}
