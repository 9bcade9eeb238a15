#include "correlate/fused_tiles.h"

#include "correlate/overlap_save.h"
#include "state.h"

static double estimate(const struct contest *contest, const struct tiling *tiling) {
    return 6 + (double)ceil_div(tiling->count, queue_of(contest->ctx)->multiprocessors) * tiling->rows * tiling->cols /
                   2800;
}

static void offer_size(struct contest *contest, int rows, int cols) {
    struct choice choice = {.algorithm = &fused_tiles_algorithm};
    if (contest->problem->precision != IMDFT_F32 ||
        fused_tile_shared_bytes(rows, cols) > queue_of(contest->ctx)->shared_bytes ||
        !plan_fft_tiles(contest, rows, cols, &choice))
        return;
    choice.microseconds = estimate(contest, &choice.tiling);
    contest_enter(contest, &choice);
}

static void offer(struct contest *contest) {
#define OFFER_SIZE(rows, cols) offer_size(contest, rows, cols);
    FOR_EACH_FUSED_TILE(OFFER_SIZE)
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    return cuda_status(launch_fused_tiles(queue_of(ctx), batch), "the fused tiles");
}

const struct algorithm fused_tiles_algorithm = {"tiles", true, offer, run};
