#include "correlate/three_passes.h"

#include "correlate/overlap_save.h"
#include "state.h"
#include <limits.h>
#include <math.h>

/* A tile takes its height from one entry and its width from another. Rows are priced in F32. */
struct line_length {
    int rows, cols;
    double column_start, each_strip, row_start, each_row;
};

#define ENTRY(...) {__VA_ARGS__},
static const struct line_length LENGTHS[] = {FOR_EACH_LINE_LENGTH(ENTRY)};

static const double LAUNCHES = 6.28, CACHED_MEGABYTES = 24, EACH_UNCACHED_MEGABYTE = 0.432;

static double estimate(const struct contest *contest, const struct choice *choice, const struct line_length *height,
                       const struct line_length *width) {
    const struct correlation *problem = contest->problem;
    const struct tiling *tiling = &choice->tiling;
    int64_t element = type_bytes(problem->precision), spectra = spectra_per_call(problem);
    int64_t rows = tiling->count * (2 * tiling->result_rows + problem->kernel.size[AXIS_ROW] - 1);
    int64_t strips = tiling->cols * element / STRIP_BYTES;
    double megabytes = (double)((tiling->count + 1 + spectra) * tile_bytes(problem, tiling)) / 1e6;
    double launches = (double)ceil_div(tiling->count, choice->tiles_at_once) + (spectra > 0 ? SHARE_OF_A_SPECTRUM : 0);
    double strips_each =
        busiest_share(contest, tiling->count * strips) + SHARE_OF_A_SPECTRUM * busiest_share(contest, spectra * strips);
    return launches * (LAUNCHES + height->column_start + width->row_start) + height->each_strip * strips_each +
           width->each_row * mean_share(contest, rows * element / type_bytes(IMDFT_F32)) +
           EACH_UNCACHED_MEGABYTE * fmax(megabytes - CACHED_MEGABYTES, 0);
}

static void offer_size(struct contest *contest, const struct line_length *height, const struct line_length *width) {
    struct choice choice = {.algorithm = &three_passes_algorithm};
    if (three_passes_shared_bytes(height->rows, contest->problem->precision) > queue_of(contest->ctx)->shared_bytes ||
        !plan_fft_tiles(contest, height->rows, width->cols, &choice) || !plan_work_area(contest, 1, &choice))
        return;
    choice.microseconds = estimate(contest, &choice, height, width);
    contest_enter(contest, &choice);
}

static void offer(struct contest *contest) {
    /* The kernels count the step between pixels in an int. */
    if (contest->problem->dst.size[AXIS_CHANNEL] > INT_MAX / type_bytes(IMDFT_F64))
        return;
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++)
        for (size_t j = 0; j < COUNT_OF(LENGTHS); j++)
            offer_size(contest, &LENGTHS[i], &LENGTHS[j]);
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    return cuda_status(launch_three_passes(queue_of(ctx), batch), "the three passes");
}

const struct algorithm three_passes_algorithm = {"three passes", true, offer, run};
