/* Magnitude and phase. */
#include "ops/call.h"
#include "ops/checks.h"
#include <imdft/spectrum.h>

static imdft_status to_real(struct call *call, const imdft_mat *src, imdft_mat *dst, enum rule rule) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_complex("src", &source));
    struct shape shape = shape_of(&source);
    shape.type = real_type_for(source.type);
    return call_map(call, &source, dst, shape, RESULT_APART, (struct element_job){.rule = rule});
}

static imdft_status run(const char *name, imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, enum rule rule) {
    struct call call;
    TRY(call_begin(&call, ctx, name));
    return call_end(&call, to_real(&call, src, dst, rule));
}

imdft_status imdft_magnitude(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    return run("magnitude", ctx, src, dst, RULE_magnitude);
}

imdft_status imdft_log_magnitude(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    return run("log_magnitude", ctx, src, dst, RULE_log_magnitude);
}

imdft_status imdft_phase(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    return run("phase", ctx, src, dst, RULE_phase);
}
