/* Gauss-Newton steps on the overlap, with gain and offset fitted too. The count is fixed, as a test would have to
 * wait; the rules skip their work once the shift has settled. */
#include "core/store.h"
#include "ops/spectral/shift.h"

enum { STEPS = 8 };

static struct grid fit_channels(const imdft_mat *fit, int first, int count) {
    return grid_slice(grid_of_mat(fit), AXIS_CHANNEL, first, count);
}

static imdft_status fill_terms(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *fit) {
    struct grid image = grid_of_mat(a), copy = fit_channels(fit, FIT_A, 1);
    TRY(elements_fill(ctx, fit_channels(fit, FIT_ONE, 1), 1));
    TRY(elements_convert(ctx, &image, &copy, 1));
    return run_rule(ctx,
                    (struct element_job){.rule = RULE_gradient, .dst = fit_channels(fit, FIT_DOWN, 2), .in = {image}});
}

static imdft_status step(struct call *call, const imdft_mat *b, const imdft_mat *fit, const imdft_mat *shift) {
    imdft_ctx *ctx = call->ctx;
    imdft_mat products, sums, next;
    int bands = (int)ceil_div(fit->rows, FIT_BAND);
    TRY(call_temporary(call, (struct shape){fit->planes, bands, fit->cols, FIT_PRODUCTS, IMDFT_F64}, &products));
    TRY(call_temporary(call, shape_of(shift), &next));
    struct grid current = grid_of_mat(shift);
    struct element_job warp = {.rule = RULE_warp, .dst = fit_channels(fit, FIT_B, 1), .in = {grid_of_mat(b), current}};
    TRY(run_rule(ctx, warp));
    struct element_job multiply = {
        .rule = RULE_fit_products, .dst = grid_of_mat(&products), .in = {grid_of_mat(fit), current}};
    TRY(run_rule(ctx, multiply));
    TRY(reduce_to_temporary(call, REDUCE_SUM, &products, &sums));
    struct element_job solve = {
        .rule = RULE_step_shift, .dst = grid_of_mat(&next), .in = {current, grid_of_mat(&sums)}};
    TRY(run_rule(ctx, solve));
    return convert_into(ctx, &next, shift);
}

imdft_status refine_shift(struct call *call, const imdft_mat *a, const imdft_mat *b, const imdft_mat *shift) {
    imdft_mat fit;
    TRY(call_temporary(call, (struct shape){shift->planes, a->rows, a->cols, FIT_CHANNELS, IMDFT_F64}, &fit));
    TRY(fill_terms(call->ctx, a, &fit));
    int mark = scratch_mark(call->ctx);
    for (int i = 0; i < STEPS; i++) {
        TRY(step(call, b, &fit, shift));
        scratch_unwind(call->ctx, mark);
    }
    return IMDFT_OK;
}
