#include "correlate/fused_tiles.h"

#include "correlate/overlap_save.h"
#include "state.h"

/* A multiprocessor overlaps the tiles that it holds, so the time lies between the mean share and the busiest's. */
struct fused_size {
    int rows, cols;
    double start, each_wave, each_of_busiest, each_of_mean, each_megapixel;
};

#define ENTRY(...) {__VA_ARGS__},
static const struct fused_size SIZES[] = {FOR_EACH_FUSED_TILE(ENTRY)};

static double time_for(const struct contest *contest, const struct fused_size *size, int64_t tiles) {
    int64_t waves = ceil_div(tiles, fused_tiles_in_a_wave(queue_of(contest->ctx), size->rows, size->cols));
    return size->start + size->each_wave * (double)waves + size->each_of_busiest * busiest_share(contest, tiles) +
           size->each_of_mean * mean_share(contest, tiles);
}

static double estimate(const struct contest *contest, const struct fused_size *size, int64_t tiles) {
    int64_t spectra = spectra_per_call(contest->problem);
    return time_for(contest, size, tiles) + size->each_megapixel * (double)grid_count(&contest->problem->dst) / 1e6 +
           (spectra > 0 ? SHARE_OF_A_SPECTRUM * time_for(contest, size, spectra) : 0);
}

static void offer(struct contest *contest) {
    for (size_t i = 0; i < COUNT_OF(SIZES) && contest->problem->precision == IMDFT_F32; i++) {
        const struct fused_size *size = &SIZES[i];
        struct choice choice = {.algorithm = &fused_tiles_algorithm};
        if (fused_tile_shared_bytes(size->rows, size->cols) > queue_of(contest->ctx)->shared_bytes ||
            !plan_fft_tiles(contest, size->rows, size->cols, &choice))
            continue;
        choice.microseconds = estimate(contest, size, choice.tiling.count);
        contest_enter(contest, &choice);
    }
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    return cuda_status(launch_fused_tiles(queue_of(ctx), batch), "the fused tiles");
}

const struct algorithm fused_tiles_algorithm = {"tiles", true, offer, run};
