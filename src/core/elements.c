#include "core/elements.h"

#include "core/context.h"
#include "core/rules/rules.h"
#include <string.h>

static bool needs_double(const struct grid *grid) {
    return type_is_double(grid->type) || grid->type == IMDFT_S32;
}

imdft_status elements_run(imdft_ctx *ctx, struct element_job job) {
    job.in_double |= needs_double(&job.dst);
    for (int i = 0; i < JOB_INPUTS; i++) {
        job.in_double |= needs_double(&job.in[i]);
        /* To a shift, an axis of length 1 is one element with a border round it. */
        if (job.rule != RULE_shift)
            job.in[i] = grid_broadcast(job.in[i], job.dst.size);
    }
    return ctx->backend->run_elements(ctx, &job);
}

imdft_status elements_convert(imdft_ctx *ctx, const struct grid *src, const struct grid *dst, double scale) {
    return elements_run(ctx, (struct element_job){RULE_convert, .dst = *dst, .in = {*src}, .with.convert = {scale, 0}});
}

imdft_status elements_zero_pad(imdft_ctx *ctx, const struct grid *src, const struct grid *dst) {
    return elements_run(
        ctx, (struct element_job){RULE_shift, .dst = *dst, .in = {*src}, .with.shift.border = IMDFT_BORDER_CONSTANT});
}

imdft_status elements_fill(imdft_ctx *ctx, struct grid dst, double value) {
    return elements_run(ctx, (struct element_job){RULE_fill, .dst = dst, .with.fill.re = value});
}

double element_on_host(const void *element, imdft_type type) {
    union {
        char bytes[2 * sizeof(double)];
        double alignment;
    } aligned;
    memcpy(aligned.bytes, element, (size_t)type_bytes(type));
    return load_from_f64(aligned.bytes, type).re;
}
