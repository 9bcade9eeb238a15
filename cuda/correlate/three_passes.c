#include "correlate/three_passes.h"

#include "correlate/overlap_save.h"
#include "state.h"
#include <limits.h>

static double estimate(const struct contest *contest, const struct choice *choice) {
    const struct tiling *tiling = &choice->tiling;
    return 10 + (double)(tiling->count * tile_bytes(contest->problem, tiling)) / 400e3;
}

static void offer_size(struct contest *contest, int rows, int cols) {
    const struct queue *device = queue_of(contest->ctx);
    struct choice choice = {.algorithm = &three_passes_algorithm};
    if (three_passes_shared_bytes(rows, contest->problem->precision) > device->shared_bytes ||
        !plan_fft_tiles(contest, rows, cols, &choice) || !plan_work_area(contest, 1, &choice))
        return;
    choice.microseconds = estimate(contest, &choice);
    contest_enter(contest, &choice);
}

static void offer(struct contest *contest) {
#define SIZE_ENTRY(rows, cols) {rows, cols},
    static const int sizes[][2] = {FOR_EACH_LINE_LENGTH(SIZE_ENTRY)};
    /* The kernels count the step between pixels in an int. */
    const int64_t *size = contest->problem->dst.size, *kernel = contest->problem->kernel.size;
    if (max64(size[AXIS_CHANNEL], kernel[AXIS_CHANNEL]) > INT_MAX / type_bytes(IMDFT_F64))
        return;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (size_t j = 0; j < COUNT_OF(sizes); j++)
            offer_size(contest, sizes[i][0], sizes[j][1]);
}

static imdft_status run(imdft_ctx *ctx, const struct tile_batch *batch) {
    return cuda_status(launch_three_passes(queue_of(ctx), batch), "the three passes");
}

const struct algorithm three_passes_algorithm = {"three passes", true, offer, run};
