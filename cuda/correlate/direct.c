#include "correlate/direct.h"

#include "correlate/overlap_save.h"
#include "state.h"

static double estimate(const struct contest *contest, const struct tiling *tiling) {
    /* By F64, then by whether the kernel takes several chunks. */
    static const struct {
        double start, each_chunk, each_tap;
    } costs[2][2] = {{{2.34, 0.762, 0.0197}, {2.56, 1.03, 0.0153}}, {{3.32, 1.17, 0.0088}, {4.54, 0.429, 0.0143}}};
    /* Loading a column of samples costs about as much as three more taps. */
    enum { TAPS_A_COLUMN_LOAD = 3 };
    const int64_t *kernel = contest->problem->kernel.size;
    int64_t chunks_down = ceil_div(kernel[AXIS_ROW], DIRECT_CHUNK_ROWS);
    double chunks = (double)(chunks_down * ceil_div(kernel[AXIS_COL], DIRECT_CHUNK_COLS));
    double taps = (double)(kernel[AXIS_COL] * (kernel[AXIS_ROW] + TAPS_A_COLUMN_LOAD * chunks_down));
    bool wide = contest->problem->precision == IMDFT_F64, chunked = chunks > 1;
    return costs[wide][chunked].start +
           busiest_share(contest, tiling->count) *
               (chunks * costs[wide][chunked].each_chunk + taps * costs[wide][chunked].each_tap);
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
