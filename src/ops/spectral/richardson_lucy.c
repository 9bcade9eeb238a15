/* imdft_richardson_lucy. With an unknown border the estimate covers every pixel that the kernel blurs into the
 * image, and each is weighted by how much of it is seen. */
#include "ops/spectral/deconvolution.h"
#include <math.h>

struct iteration {
    const struct deconvolution *problem;
    imdft_mat estimate, correction, weights;
    imdft_mat inside; /* the view of the estimate that lies under the image */
    imdft_mat ratio;  /* of the image's size */
    imdft_mat brightest, sum;
};

static imdft_status take_temporaries(struct call *call, struct iteration *state) {
    const imdft_mat *src = &state->problem->src;
    const struct blur *blur = &state->problem->blur;
    struct shape seen = shape_typed(src, blur->kernel.type), shape = seen;
    if (blur->border == IMDFT_BORDER_DEFAULT)
        TRY(blur_reach(blur, src, &shape));
    TRY(call_temporary(call, shape, &state->estimate));
    TRY(call_temporary(call, shape, &state->correction));
    TRY(call_temporary(call, shape, &state->weights));
    state->inside = mat_rectangle(state->estimate, (shape.rows - src->rows) / 2, (shape.cols - src->cols) / 2,
                                  src->rows, src->cols);
    return call_temporary(call, seen, &state->ratio);
}

/* The estimate starts flat, at the mean of the image with its negative pixels raised to 0. */
static imdft_status start(struct call *call, struct iteration *state) {
    imdft_ctx *ctx = call->ctx;
    const struct deconvolution *problem = state->problem;
    struct grid ratio = grid_of_mat(&state->ratio);
    TRY(run_rule(ctx,
                 (struct element_job){.rule = RULE_positive_part, .dst = ratio, .in = {grid_of_mat(&problem->src)}}));
    TRY(reduce_to_temporary(call, REDUCE_SUM, &state->ratio, &state->sum));
    TRY(reduce_to_temporary(call, REDUCE_MAXIMUM, &state->ratio, &state->brightest));
    TRY(elements_fill(ctx, grid_of_mat(&state->estimate), 0));
    TRY(add_scaled(ctx, &state->estimate, &state->sum, 1 / pixel_count(&problem->src), &state->estimate));
    TRY(elements_fill(ctx, ratio, 1));
    return blur_gather(call, &problem->blur, &state->ratio, &state->weights);
}

static imdft_status improve(struct call *call, struct iteration *state) {
    imdft_ctx *ctx = call->ctx;
    const struct deconvolution *problem = state->problem;
    struct grid ratio = grid_of_mat(&state->ratio), estimate = grid_of_mat(&state->estimate);
    struct grid brightest = grid_of_mat(&state->brightest);
    struct element_job compare = {
        .rule = RULE_excess_ratio, .dst = ratio, .in = {grid_of_mat(&problem->src), ratio, brightest}};
    struct element_job rescale = {
        .rule = RULE_rescale_estimate,
        .dst = estimate,
        .in = {estimate, grid_of_mat(&state->correction), grid_of_mat(&state->weights), brightest}};
    TRY(blur_apply(ctx, &problem->blur, &state->estimate, &state->ratio));
    TRY(run_rule(ctx, compare));
    TRY(blur_gather(call, &problem->blur, &state->ratio, &state->correction));
    return run_rule(ctx, rescale);
}

static imdft_status restore_mean(struct call *call, const struct iteration *state) {
    imdft_mat factor;
    TRY(reduce_to_temporary(call, REDUCE_SUM, &state->inside, &factor));
    TRY(divide_into(call->ctx, &state->sum, &factor, &factor));
    return multiply_into(call->ctx, &state->inside, &factor, &state->problem->result);
}

static imdft_status richardson_lucy(struct call *call, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                    int iterations, const imdft_deconvolve_options *options) {
    if (iterations < 1)
        return fail(IMDFT_ERROR_ARGUMENT, "iterations is %d but must be 1 or more", iterations);
    struct deconvolution problem;
    TRY(deconvolution_begin(call, src, kernel, dst, options, NO_NEGATIVE_WEIGHTS, &problem));
    problem.blur.border_value = fmax(problem.blur.border_value, 0);
    struct iteration state = {.problem = &problem};
    TRY(take_temporaries(call, &state));
    TRY(start(call, &state));
    for (int i = 0; i < iterations; i++)
        TRY(improve(call, &state));
    return restore_mean(call, &state);
}

imdft_status imdft_richardson_lucy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                   int iterations, const imdft_deconvolve_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "richardson_lucy"));
    return call_end(&call, richardson_lucy(&call, src, kernel, dst, iterations, options));
}
