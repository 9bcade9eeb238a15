/* Scores each whole shift by the correlation coefficient of the two gradients where the images overlap. Phase
 * correlation needs a window, which pulls smooth images towards no shift; this needs none. Gradients, unlike
 * brightness, are hardly changed by uneven lighting that stays with the camera. */
#include "ops/spectral/shift.h"
#include "ops/spectral/windows.h"
#include <imdft/convolve.h>

static imdft_status reliable_gradient(struct call *call, const imdft_mat *image, imdft_mat *gradient) {
    imdft_mat whole;
    TRY(call_temporary(call, (struct shape){image->planes, image->rows, image->cols, 2, IMDFT_F64}, &whole));
    int top = (int)unreliable_edge(image->rows), left = (int)unreliable_edge(image->cols);
    *gradient = mat_rectangle(whole, top, left, image->rows - 2 * top, image->cols - 2 * left);
    struct element_job job = {.rule = RULE_gradient, .dst = grid_of_mat(&whole), .in = {grid_of_mat(image)}};
    return run_rule(call->ctx, job);
}

/* Of `count` places, place i stands for the shift i - count/2. The overlap starts there in b, and at minus that in a.
 */
static struct windows overlaps_in_b(int length, int count) {
    return (struct windows){-(count / 2), length, count};
}

static struct windows reversed_overlaps_in_a(int length, int count) {
    return (struct windows){count / 2 - (count - 1), length, count};
}

static imdft_status score_overlaps(struct call *call, const imdft_mat *a, const imdft_mat *b, const imdft_mat *scores) {
    int rows = scores->rows, cols = scores->cols;
    imdft_mat products, of_a, of_b;
    TRY(window_moments(call, a, reversed_overlaps_in_a(a->rows, rows), reversed_overlaps_in_a(a->cols, cols), &of_a,
                       NULL));
    TRY(window_moments(call, b, overlaps_in_b(b->rows, rows), overlaps_in_b(b->cols, cols), &of_b, NULL));
    struct shape full = {scores->planes, 2 * a->rows - 1, 2 * a->cols - 1, a->channels, IMDFT_F64};
    TRY(call_temporary(call, full, &products));
    TRY(imdft_convolve(call->ctx, b, a, &products, &(imdft_convolve_options){.correlate = 1, .mode = IMDFT_MODE_FULL}));
    products = mat_rectangle(products, a->rows - 1 - rows / 2, a->cols - 1 - cols / 2, rows, cols);
    struct element_job job = {.rule = RULE_overlap_score,
                              .dst = grid_of_mat(scores),
                              .in = {grid_of_mat(&products), grid_of_mat(&of_b),
                                     grid_flip(grid_flip(grid_of_mat(&of_a), AXIS_ROW), AXIS_COL)}};
    return run_rule(call->ctx, job);
}

imdft_status search_shift(struct call *call, const imdft_mat *a, const imdft_mat *b, const imdft_mat *shift) {
    imdft_mat a_gradient, b_gradient, scores, value, position;
    TRY(reliable_gradient(call, a, &a_gradient));
    TRY(reliable_gradient(call, b, &b_gradient));
    TRY(call_temporary(call, shape_resized(shift, a->rows, a->cols, IMDFT_CF64), &scores));
    TRY(score_overlaps(call, &a_gradient, &b_gradient, &scores));

    TRY(call_temporary(call, shape_resized(shift, 1, 1, IMDFT_F64), &value));
    TRY(call_temporary(call, shape_resized(shift, 1, 2, IMDFT_S32), &position));
    struct reduction best = {REDUCE_MAXIMUM, grid_of_mat(&scores), grid_of_mat(&value), grid_of_mat(&position)};
    best.src.type = IMDFT_F64; /* the real parts */
    TRY(call->ctx->backend->reduce(call->ctx, &best));
    struct element_job job = {
        .rule = RULE_start_shift, .dst = grid_of_mat(shift), .in = {grid_of_mat(&scores), best.position}};
    return run_rule(call->ctx, job);
}
