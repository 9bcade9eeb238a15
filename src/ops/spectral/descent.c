#include "ops/spectral/descent.h"

#include "core/store.h"

enum { TERMS_PER_PART = 8 };

struct progress {
    imdft_mat direction, change;
    imdft_mat parts; /* of a dot product; F64, so that none overflows */
    imdft_mat norm;  /* the slope's squared length */
};

static imdft_status dot(struct call *call, const struct progress *progress, const imdft_mat *a, const imdft_mat *b,
                        imdft_mat *product) {
    struct element_job job = {
        .rule = RULE_partial_dot, .dst = grid_of_mat(&progress->parts), .in = {grid_of_mat(a), grid_of_mat(b)}};
    TRY(run_rule(call->ctx, job));
    return reduce_to_temporary(call, REDUCE_SUM, &progress->parts, product);
}

/* dst = a + b * factor * sign, where `factor` is 1x1. */
static imdft_status add_multiple(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, const imdft_mat *factor,
                                 double sign, const imdft_mat *dst) {
    struct element_job job = {.rule = RULE_add,
                              .dst = grid_of_mat(dst),
                              .in = {grid_of_mat(a), grid_of_mat(b), grid_of_mat(factor)},
                              .with.add.b_scale = sign};
    return elements_run(ctx, job);
}

static imdft_status take_step(struct call *call, const struct descent *descent, struct progress *progress) {
    imdft_ctx *ctx = call->ctx;
    imdft_mat distance, next_norm;
    TRY(descent->find_change(call, descent->function, &progress->direction, &progress->change));
    TRY(dot(call, progress, &progress->direction, &progress->change, &distance));
    TRY(divide_into(ctx, &progress->norm, &distance, &distance));
    TRY(add_multiple(ctx, &descent->point, &progress->direction, &distance, -1, &descent->point));
    TRY(add_multiple(ctx, &descent->slope, &progress->change, &distance, -1, &descent->slope));

    TRY(dot(call, progress, &descent->slope, &descent->slope, &next_norm));
    TRY(divide_into(ctx, &next_norm, &progress->norm, &progress->norm));
    TRY(add_multiple(ctx, &descent->slope, &progress->direction, &progress->norm, 1, &progress->direction));
    return convert_into(ctx, &next_norm, &progress->norm);
}

imdft_status descend(struct call *call, const struct descent *descent) {
    struct progress progress;
    TRY(call_temporary(call, shape_of(&descent->slope), &progress.direction));
    TRY(call_temporary(call, shape_of(&descent->slope), &progress.change));
    int parts = (int)ceil_div(descent->slope.cols, TERMS_PER_PART);
    TRY(call_temporary(call, shape_resized(&descent->slope, descent->slope.rows, parts, IMDFT_F64), &progress.parts));
    TRY(convert_into(call->ctx, &descent->slope, &progress.direction));
    TRY(dot(call, &progress, &descent->slope, &descent->slope, &progress.norm));
    int mark = scratch_mark(call->ctx);
    for (int step = 0; step < descent->steps; step++) {
        TRY(take_step(call, descent, &progress));
        scratch_unwind(call->ctx, mark);
    }
    return IMDFT_OK;
}
