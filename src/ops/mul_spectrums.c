/* Products and quotients of spectra. */
#include "ops/call.h"
#include "ops/checks.h"
#include "ops/spectrum_form.h"
#include <imdft/spectrum.h>

static imdft_status check_types(const imdft_mat *a, const imdft_mat *b, imdft_layout layout) {
    const char *a_type = imdft_type_name(a->type), *b_type = imdft_type_name(b->type);
    if (type_is_integer(a->type) || type_is_integer(b->type) || type_is_double(a->type) != type_is_double(b->type))
        return fail(IMDFT_ERROR_ARGUMENT, "a is %s and b is %s, but they must be floating point of one precision",
                    a_type, b_type);
    if (layout != IMDFT_LAYOUT_CCS && !type_is_complex(a->type))
        return fail(IMDFT_ERROR_ARGUMENT, "a is %s, but a real spectrum needs the CCS layout", a_type);
    if (layout == IMDFT_LAYOUT_CCS && (type_is_complex(a->type) || type_is_complex(b->type)))
        return fail(IMDFT_ERROR_ARGUMENT, "a is %s and b is %s, but both are real in the CCS layout", a_type, b_type);
    return IMDFT_OK;
}

/* `job` has the rule for complex spectra. */
static imdft_status combine(struct call *call, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                            const imdft_mul_options *given, struct element_job job) {
    imdft_mul_options options = given ? *given : (imdft_mul_options){0};
    imdft_mat first, second;
    TRY(call_check(call, "a", a, &first));
    TRY(call_check(call, "b", b, &second));
    TRY(check_layout(options.layout, options.axes));
    TRY(check_reserved(options.reserved, COUNT_OF(options.reserved)));
    TRY(check_serves("a", &first, "b", &second));
    TRY(check_types(&first, &second, options.layout));
    if (!(job.with.product.lambda >= 0))
        return fail(IMDFT_ERROR_ARGUMENT, "lambda is %g, but must be 0 or more", job.with.product.lambda);
    bool is_packed = options.layout == IMDFT_LAYOUT_CCS;
    if (is_packed)
        job.rule = job.rule == RULE_product ? RULE_ccs_product : RULE_ccs_quotient;
    job.with.product.conjugate = options.conj_b != 0;
    job.with.product.form = form_of(shape_of(&first), options.axes);
    TRY(call_source_grid(call, &first, &job.in[0]));
    TRY(call_source_grid(call, &second, &job.in[1]));
    TRY(call_result_grid(call, dst, shape_of(&first), is_packed ? RESULT_APART : RESULT_IN_PLACE, &job.dst));
    return elements_run(call->ctx, job);
}

imdft_status imdft_mul_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                 const imdft_mul_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "mul_spectrums"));
    struct element_job job = {RULE_product, .with.product.scale = 1};
    return call_end(&call, combine(&call, a, b, dst, options, job));
}

imdft_status imdft_mul_and_scale_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                                           double scale, const imdft_mul_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "mul_and_scale_spectrums"));
    struct element_job job = {RULE_product, .with.product.scale = scale};
    return call_end(&call, combine(&call, a, b, dst, options, job));
}

imdft_status imdft_div_spectrums(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst, double lambda,
                                 const imdft_mul_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "div_spectrums"));
    struct element_job job = {RULE_quotient, .with.product.lambda = lambda};
    return call_end(&call, combine(&call, a, b, dst, options, job));
}
