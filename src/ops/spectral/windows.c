#include "ops/spectral/windows.h"

#include "core/store.h"
#include <math.h>

/* Shorter windows are summed pixel by pixel. */
enum { LEAST_BLOCKED_LENGTH = 16 };

static imdft_status sum_along(struct call *call, const imdft_mat *src, int axis, struct windows windows,
                              const imdft_mat *dst) {
    int mark = scratch_mark(call->ctx);
    int block = windows.length < LEAST_BLOCKED_LENGTH ? 1 : (int)sqrt(windows.length);
    struct element_job job = {.rule = RULE_window_sum, .in = {grid_of_mat(src)}};
    if (block > 1) {
        imdft_mat blocks;
        int rows = axis == AXIS_ROW ? src->rows / block : src->rows;
        int cols = axis == AXIS_COL ? src->cols / block : src->cols;
        TRY(call_temporary(call, shape_resized(src, rows, cols, IMDFT_CF64), &blocks));
        job.dst = grid_of_mat(&blocks);
        job.with.window = (struct window_run){.axis = axis, .length = block};
        TRY(run_rule(call->ctx, job));
        job.in[1] = job.dst;
    }
    job.dst = grid_of_mat(dst);
    job.with.window = (struct window_run){axis, windows.first, windows.length, block};
    TRY(run_rule(call->ctx, job));
    scratch_unwind(call->ctx, mark);
    return IMDFT_OK;
}

static imdft_status sum_whole(imdft_ctx *ctx, const imdft_mat *pixels, const imdft_mat *whole) {
    imdft_mat parts = *pixels, sums = *whole;
    parts.type = sums.type = IMDFT_F64;
    parts.channels = sums.channels = 2 * pixels->channels;
    struct reduction problem = {.kind = REDUCE_SUM, .src = grid_of_mat(&parts), .value = grid_of_mat(&sums)};
    return ctx->backend->reduce(ctx, &problem);
}

imdft_status window_moments(struct call *call, const imdft_mat *image, struct windows down, struct windows across,
                            imdft_mat *moments, imdft_mat *whole) {
    TRY(call_temporary(call, shape_resized(image, down.count, across.count, IMDFT_CF64), moments));
    if (whole)
        TRY(call_temporary(call, shape_resized(image, 1, 1, IMDFT_CF64), whole));
    int mark = scratch_mark(call->ctx);
    imdft_mat pixels, strips;
    TRY(call_temporary(call, shape_typed(image, IMDFT_CF64), &pixels));
    TRY(call_temporary(call, shape_resized(image, down.count, image->cols, IMDFT_CF64), &strips));
    struct element_job job = {.rule = RULE_moments, .dst = grid_of_mat(&pixels), .in = {grid_of_mat(image)}};
    TRY(run_rule(call->ctx, job));
    if (whole)
        TRY(sum_whole(call->ctx, &pixels, whole));
    TRY(sum_along(call, &pixels, AXIS_ROW, down, &strips));
    TRY(sum_along(call, &strips, AXIS_COL, across, moments));
    scratch_unwind(call->ctx, mark);
    return IMDFT_OK;
}
