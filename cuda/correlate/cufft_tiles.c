#include "correlate/cufft_tiles.h"

#include "correlate/overlap_save.h"
#include "state.h"
#include "transform/cufft_plan.h"
#include <limits.h>

/* cuFFT's own work area is at most the size of the tiles, whose sides have no prime factor above 5. */
enum { COPIES_OF_A_TILE = 2 };

static double estimate(const struct contest *contest, const struct choice *choice) {
    static const double LAUNCHES = 21.3, EACH_MEGABYTE = 4.99;
    /* Reading the spectrum counts as a tenth of a tile, which favours several small tiles over one large. */
    double tiles =
        (double)choice->tiling.count + 0.1 + SHARE_OF_A_SPECTRUM * (double)spectra_per_call(contest->problem);
    return LAUNCHES * (double)ceil_div(choice->tiling.count, choice->tiles_at_once) +
           EACH_MEGABYTE * tiles * (double)tile_bytes(contest->problem, &choice->tiling) / 1e6;
}

/* The side of a tile that covers an axis in `pieces`. */
static int64_t side_for(const struct correlation *problem, int axis, int64_t pieces, int64_t grain) {
    int64_t needed = ceil_div(problem->dst.size[axis], pieces) + problem->kernel.size[axis] - 1;
    return grain * imdft_next_fast_size((int)ceil_div(needed, grain));
}

static void offer_size(struct contest *contest, int64_t rows, int64_t cols) {
    struct choice choice = {.algorithm = &cufft_tiles_algorithm};
    if (!plan_fft_tiles(contest, rows, cols, &choice) || !plan_work_area(contest, COPIES_OF_A_TILE, &choice))
        return;
    choice.microseconds = estimate(contest, &choice);
    contest_enter(contest, &choice);
}

static void offer(struct contest *contest) {
    const struct correlation *problem = contest->problem;
    int64_t widths[sizeof(int) * CHAR_BIT];
    int width_count = 0;
    for (int64_t across = 1; across <= problem->dst.size[AXIS_COL]; across *= 2)
        widths[width_count++] = side_for(problem, AXIS_COL, across, CUFFT_TILE_COL_GRAIN);
    for (int64_t down = 1; down <= problem->dst.size[AXIS_ROW]; down *= 2) {
        int64_t rows = side_for(problem, AXIS_ROW, down, CUFFT_TILE_ROW_GRAIN);
        for (int i = 0; i < width_count; i++)
            offer_size(contest, rows, widths[i]);
    }
}

static imdft_status run_step(imdft_ctx *ctx, const struct tile_batch *batch, enum tile_step step) {
    return cuda_status(launch_tile_step(queue_of(ctx), batch, step), "a pass over cuFFT's tiles");
}

static imdft_status transform_tiles(imdft_ctx *ctx, const struct tile_batch *batch, imdft_plan_kind kind) {
    long long rows = batch->tiling.rows, width = batch->tiling.cols / 2;
    struct cufft_side dense = {{rows, width}, 1, rows * width};
    struct cufft_layout layout = {2, {rows, width}, batch->count, dense, dense};
    struct cufft_plan *plan;
    TRY(find_cufft_plan(ctx, &layout, kind, batch->problem.precision == IMDFT_F64, &plan));
    return run_cufft_plan(ctx, plan, kind, batch->work, batch->work);
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    TRY(run_step(ctx, batch, GATHER_TILES));
    TRY(transform_tiles(ctx, batch, IMDFT_C2C_FORWARD));
    TRY(run_step(ctx, batch, MULTIPLY_TILES));
    if (batch->makes_spectra)
        return IMDFT_OK;
    TRY(transform_tiles(ctx, batch, IMDFT_C2C_INVERSE));
    return run_step(ctx, batch, SCATTER_TILES);
}

const struct algorithm cufft_tiles_algorithm = {"cufft tiles", true, offer, run};
