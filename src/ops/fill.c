/* Filling and copying, under a mask. */
#include "ops/call.h"
#include "ops/checks.h"
#include <imdft/pixels.h>

static imdft_status check_mask(const struct call *call, const imdft_mat *mask, const imdft_mat *image,
                               imdft_mat *checked) {
    TRY(call_check(call, "mask", mask, checked));
    if (checked->type != IMDFT_U8)
        return fail(IMDFT_ERROR_ARGUMENT, "mask is %s, but must be u8", imdft_type_name(checked->type));
    return check_serves("the matrix", image, "mask", checked);
}

static imdft_status copy_masked(struct call *call, const imdft_mat *src, imdft_mat *dst, const imdft_mat *mask) {
    imdft_mat source, checked_mask;
    TRY(call_check(call, "src", src, &source));
    TRY(check_mask(call, mask, &source, &checked_mask));
    struct element_job job = {.rule = RULE_select};
    TRY(call_source_grid(call, &source, &job.in[1]));
    TRY(call_source_grid(call, &checked_mask, &job.in[0]));
    TRY(call_result_grid(call, dst, shape_of(&source), RESULT_UPDATED, &job.dst));
    if (!call_result_is_new(call))
        job.in[2] = job.dst;
    return elements_run(call->ctx, job);
}

imdft_status imdft_copy_masked(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_mat *mask) {
    struct call call;
    TRY(call_begin(&call, ctx, "copy_masked"));
    return call_end(&call, copy_masked(&call, src, dst, mask));
}

static imdft_status fill(struct call *call, imdft_mat *mat, const double *values, int count, const imdft_mat *mask) {
    imdft_mat target, checked_mask;
    TRY(call_check(call, "mat", mat, &target));
    TRY(check_pointer("values", values));
    bool in_pairs = type_is_complex(target.type) && count == 2 * (int64_t)target.channels;
    if (count != 1 && count != target.channels && !in_pairs)
        return fail(IMDFT_ERROR_ARGUMENT, "%d values do not suit %d channels of %s", count, target.channels,
                    imdft_type_name(target.type));
    struct grid whole, whole_mask = {0};
    if (mask) {
        TRY(check_mask(call, mask, &target, &checked_mask));
        TRY(call_source_grid(call, &checked_mask, &whole_mask));
    }
    TRY(call_result_grid(call, mat, shape_of(&target), mask ? RESULT_UPDATED : RESULT_APART, &whole));
    int channels_at_once = count == 1 ? target.channels : 1;
    for (int64_t channel = 0; channel < target.channels; channel += channels_at_once) {
        struct element_job job = {RULE_fill, .in_double = type_is_integer(target.type),
                                  .dst = grid_slice(whole, AXIS_CHANNEL, channel, channels_at_once)};
        if (mask)
            job.in[0] = grid_slice(grid_broadcast(whole_mask, whole.size), AXIS_CHANNEL, channel, channels_at_once);
        job.with.fill.re = values[in_pairs ? 2 * channel : channel];
        job.with.fill.im = in_pairs ? values[2 * channel + 1] : 0;
        TRY(elements_run(call->ctx, job));
    }
    return IMDFT_OK;
}

imdft_status imdft_fill(imdft_ctx *ctx, imdft_mat *mat, const double *values, int count, const imdft_mat *mask) {
    struct call call;
    TRY(call_begin(&call, ctx, "fill"));
    return call_end(&call, fill(&call, mat, values, count, mask));
}
