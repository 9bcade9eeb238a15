/* imdft_sum, imdft_minimum and imdft_maximum. */
#include "ops/spectral/steps.h"
#include <imdft/arithmetic.h>

static imdft_status check_results(const struct reduction *problem, const imdft_mat *src, const imdft_mat *value,
                                  const imdft_mat *position) {
    if (problem->kind == REDUCE_SUM)
        TRY(check_pointer("sum", value));
    if (value == position)
        return fail(IMDFT_ERROR_ARGUMENT, "value and position are %s", value ? "the same matrix" : "both NULL");
    bool fits;
    if (value)
        TRY(mat_check_result(problem->kind == REDUCE_SUM ? "sum" : "value", value, shape_resized(src, 1, 1, IMDFT_F64),
                             &fits));
    if (position)
        TRY(mat_check_result("position", position, shape_resized(src, 1, 2, IMDFT_S32), &fits));
    return IMDFT_OK;
}

static imdft_status reduce(struct call *call, struct reduction problem, const imdft_mat *given, imdft_mat *value,
                           imdft_mat *position) {
    imdft_mat checked, src, ready;
    TRY(check_real_source(call, "src", given, &checked));
    TRY(check_results(&problem, &checked, value, position));
    TRY(call_source(call, &checked, &src));
    problem.src = grid_of_mat(&src);

    struct shape value_shape = shape_resized(&src, 1, 1, IMDFT_F64);
    TRY(value ? call_result(call, value, value_shape, RESULT_APART, &ready)
              : call_temporary(call, value_shape, &ready));
    problem.value = grid_of_mat(&ready);
    if (position) {
        TRY(call_result(call, position, shape_resized(&src, 1, 2, IMDFT_S32), RESULT_APART, &ready));
        problem.position = grid_of_mat(&ready);
    }
    return call->ctx->backend->reduce(call->ctx, &problem);
}

static imdft_status run(imdft_ctx *ctx, const char *name, enum reduction_kind kind, const imdft_mat *src,
                        imdft_mat *value, imdft_mat *position) {
    struct call call;
    TRY(call_begin(&call, ctx, name));
    return call_end(&call, reduce(&call, (struct reduction){.kind = kind}, src, value, position));
}

imdft_status imdft_sum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *sum) {
    return run(ctx, "sum", REDUCE_SUM, src, sum, NULL);
}

imdft_status imdft_minimum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *value, imdft_mat *position) {
    return run(ctx, "minimum", REDUCE_MINIMUM, src, value, position);
}

imdft_status imdft_maximum(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *value, imdft_mat *position) {
    return run(ctx, "maximum", REDUCE_MAXIMUM, src, value, position);
}
