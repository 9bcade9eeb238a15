/* imdft_add, imdft_subtract, imdft_multiply and imdft_divide. */
#include "ops/spectral/steps.h"
#include <imdft/arithmetic.h>
#include <math.h>

struct operation {
    const char *name;
    enum rule rule;
    double sign, lambda;
};

static imdft_status check_options(const struct operation *operation, const imdft_arithmetic_options *options) {
    TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    TRY(check_choice("type", (int)options->type, IMDFT_CF64));
    if (!isfinite(options->b_scale))
        return fail(IMDFT_ERROR_ARGUMENT, "b_scale is %g but must be finite", options->b_scale);
    if (!(isfinite(operation->lambda) && operation->lambda >= 0))
        return fail(IMDFT_ERROR_ARGUMENT, "lambda is %g but must be finite and 0 or more", operation->lambda);
    return IMDFT_OK;
}

static imdft_status find_result_shape(const imdft_mat *a, const imdft_mat *b, imdft_type asked, struct shape *shape) {
    bool is_complex = type_is_complex(a->type) || type_is_complex(b->type);
    if (is_complex && asked && !type_is_complex(asked))
        return fail(IMDFT_ERROR_ARGUMENT, "type is %s but the result is complex", imdft_type_name(asked));
    imdft_type usual = is_complex ? complex_type_for(a->type) : real_type_for(a->type);
    *shape =
        (struct shape){paired_count(a->planes, b->planes), paired_count(a->rows, b->rows),
                       paired_count(a->cols, b->cols), paired_count(a->channels, b->channels), asked ? asked : usual};
    if (!shape->planes || !shape->rows || !shape->cols || !shape->channels)
        return fail(IMDFT_ERROR_ARGUMENT, "a is %s but b is %s; each count must agree or be 1",
                    shape_text(shape_of(a)).text, shape_text(shape_of(b)).text);
    return IMDFT_OK;
}

static imdft_status combine(struct call *call, const struct operation *operation, const imdft_mat *a_given,
                            const imdft_mat *b_given, imdft_mat *dst, const imdft_arithmetic_options *options) {
    imdft_mat a_checked, b_checked, a, b, result;
    struct shape shape;
    TRY(call_check(call, "a", a_given, &a_checked));
    TRY(call_check(call, "b", b_given, &b_checked));
    TRY(check_options(operation, options));
    TRY(find_result_shape(&a_checked, &b_checked, options->type, &shape));
    TRY(call_source(call, &a_checked, &a));
    TRY(call_source(call, &b_checked, &b));
    TRY(call_result(call, dst, shape, RESULT_IN_PLACE, &result));

    double scale = operation->sign * (options->b_scale != 0 ? options->b_scale : 1);
    if (operation->rule == RULE_add)
        return add_scaled(call->ctx, &a, &b, scale, &result);
    struct element_job job = {.rule = operation->rule,
                              .dst = grid_of_mat(&result),
                              .in = {grid_of_mat(&a), grid_of_mat(&b)},
                              .with.product = {.scale = scale, .lambda = operation->lambda}};
    return elements_run(call->ctx, job);
}

static imdft_status run(imdft_ctx *ctx, struct operation operation, const imdft_mat *a, const imdft_mat *b,
                        imdft_mat *dst, const imdft_arithmetic_options *options) {
    static const imdft_arithmetic_options defaults;
    struct call call;
    TRY(call_begin(&call, ctx, operation.name));
    return call_end(&call, combine(&call, &operation, a, b, dst, options ? options : &defaults));
}

imdft_status imdft_add(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                       const imdft_arithmetic_options *options) {
    return run(ctx, (struct operation){"add", RULE_add, 1, 0}, a, b, dst, options);
}

imdft_status imdft_subtract(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                            const imdft_arithmetic_options *options) {
    return run(ctx, (struct operation){"subtract", RULE_add, -1, 0}, a, b, dst, options);
}

imdft_status imdft_multiply(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                            const imdft_arithmetic_options *options) {
    return run(ctx, (struct operation){"multiply", RULE_product, 1, 0}, a, b, dst, options);
}

imdft_status imdft_divide(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst, double lambda,
                          const imdft_arithmetic_options *options) {
    return run(ctx, (struct operation){"divide", RULE_divide, 1, lambda}, a, b, dst, options);
}
