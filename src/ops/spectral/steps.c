#include "ops/spectral/steps.h"

imdft_status check_real_source(const struct call *call, const char *name, const imdft_mat *mat, imdft_mat *checked) {
    TRY(call_check(call, name, mat, checked));
    return check_real(name, checked);
}

struct shape shape_typed(const imdft_mat *mat, imdft_type type) {
    return shape_resized(mat, mat->rows, mat->cols, type);
}

struct shape shape_resized(const imdft_mat *mat, int rows, int cols, imdft_type type) {
    return (struct shape){mat->planes, rows, cols, mat->channels, type};
}

double pixel_count(const imdft_mat *mat) {
    return (double)mat->rows * mat->cols;
}

imdft_status run_rule(imdft_ctx *ctx, struct element_job job) {
    job.in_double |= type_is_double(job.dst.type);
    for (int i = 0; i < JOB_INPUTS; i++) {
        struct grid *input = &job.in[i];
        if (input->size[AXIS_PLANE] == 1)
            input->stride[AXIS_PLANE] = 0;
        if (input->size[AXIS_CHANNEL] == 1)
            input->stride[AXIS_CHANNEL] = 0;
    }
    return ctx->backend->run_elements(ctx, &job);
}

imdft_status reduce_to_temporary(struct call *call, enum reduction_kind kind, const imdft_mat *src, imdft_mat *value) {
    TRY(call_temporary(call, shape_resized(src, 1, 1, IMDFT_F64), value));
    struct reduction problem = {.kind = kind, .src = grid_of_mat(src), .value = grid_of_mat(value)};
    return call->ctx->backend->reduce(call->ctx, &problem);
}

static imdft_status combine(imdft_ctx *ctx, struct element_job job, const imdft_mat *a, const imdft_mat *b,
                            const imdft_mat *dst) {
    job.dst = grid_of_mat(dst);
    job.in[0] = grid_of_mat(a);
    job.in[1] = grid_of_mat(b);
    return elements_run(ctx, job);
}

imdft_status add_scaled(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, double b_scale, const imdft_mat *dst) {
    return combine(ctx, (struct element_job){.rule = RULE_add, .with.add.b_scale = b_scale}, a, b, dst);
}

imdft_status multiply_into(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, const imdft_mat *dst) {
    return combine(ctx, (struct element_job){.rule = RULE_product, .with.product.scale = 1}, a, b, dst);
}

imdft_status divide_into(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, const imdft_mat *dst) {
    return combine(ctx, (struct element_job){.rule = RULE_divide, .with.product.scale = 1}, a, b, dst);
}

imdft_status convert_into(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst) {
    struct grid from = grid_of_mat(src), to = grid_of_mat(dst);
    return elements_convert(ctx, &from, &to, 1);
}

imdft_status remove_mean(struct call *call, const imdft_mat *src, const imdft_mat *dst) {
    imdft_mat sum;
    TRY(reduce_to_temporary(call, REDUCE_SUM, src, &sum));
    return add_scaled(call->ctx, src, &sum, -1 / pixel_count(src), dst);
}
