#include "correlate/direct.h"

#include "correlate/overlap_save.h"
#include "state.h"

static double estimate(const struct contest *contest, const struct tiling *tiling) {
    const int64_t *kernel = contest->problem->kernel.size;
    double chunks =
        (double)(ceil_div(kernel[AXIS_ROW], DIRECT_CHUNK_ROWS) * ceil_div(kernel[AXIS_COL], DIRECT_CHUNK_COLS));
    double taps = (double)kernel[AXIS_COL] * (double)(kernel[AXIS_ROW] + 3);
    return 2 + (double)ceil_div(tiling->count, queue_of(contest->ctx)->multiprocessors) * (0.8 * chunks + 0.018 * taps);
}

static void offer(struct contest *contest) {
    const struct correlation *problem = contest->problem;
    int64_t channels = problem->dst.size[AXIS_CHANNEL], together = channels <= DIRECT_MOST_CHANNELS ? channels : 1;
    int64_t strip_cols = DIRECT_STRIP_BYTES / type_bytes(problem->precision) / together;
    int64_t overlap = min64(problem->kernel.size[AXIS_COL], DIRECT_CHUNK_COLS) - 1;
    struct choice choice = {.algorithm = &direct_sum_algorithm};
    if (!cut_tiles(&problem->dst, DIRECT_RESULT_ROWS, strip_cols - overlap, channels / together, &choice.tiling))
        return;
    choice.microseconds = estimate(contest, &choice.tiling);
    contest_enter(contest, &choice);
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    return cuda_status(launch_direct(queue_of(ctx), batch), "the direct sum");
}

const struct algorithm direct_sum_algorithm = {"direct", false, offer, run};
