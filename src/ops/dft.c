/* Transforms of matrices. */
#include "ops/call.h"
#include "ops/spectrum_form.h"
#include "ops/transform.h"
#include <limits.h>
#include <string.h>

static struct transform transform_of(imdft_plan_kind kind, const struct spectrum_form *form) {
    struct transform problem = {.kind = kind, .axes = form->axes, .halved_axis = form->halved_axis};
    memcpy(problem.size, form->size, sizeof problem.size);
    return problem;
}

static imdft_status take_half_spectrum(struct call *call, const struct spectrum_form *form, imdft_type precision,
                                       struct grid *half) {
    imdft_mat temporary;
    TRY(call_temporary(call, shape_in_layout(form, IMDFT_LAYOUT_HALF, precision), &temporary));
    *half = grid_of_mat(&temporary);
    return IMDFT_OK;
}

/* The part of the source that is read. */
static imdft_mat cropped(imdft_mat source, const struct spectrum_form *form, int nonzero_rows) {
    source.planes = (int)min64(source.planes, form->size[AXIS_PLANE]);
    source.rows = (int)min64(min64(source.rows, form->size[AXIS_ROW]), nonzero_rows ? nonzero_rows : INT_MAX);
    source.cols = (int)min64(source.cols, form->size[AXIS_COL]);
    return source;
}

/* Rows that are not transformed and count as zero give rows of zeros. */
static imdft_status transform_nonzero_rows(imdft_ctx *ctx, struct transform problem, imdft_scale scale) {
    int64_t rows = problem.src.size[AXIS_ROW];
    if (has_axis(problem.axes, AXIS_ROW) || rows == problem.size[AXIS_ROW])
        return run_transform(ctx, problem, scale);
    struct grid rest = grid_slice(problem.dst, AXIS_ROW, rows, problem.size[AXIS_ROW] - rows);
    problem.size[AXIS_ROW] = problem.dst.size[AXIS_ROW] = rows;
    TRY(run_transform(ctx, problem, scale));
    return elements_fill(ctx, rest, 0);
}

static imdft_status transform(struct call *call, const imdft_mat *src, imdft_mat *dst, const imdft_dft_options *given,
                              imdft_plan_kind kind) {
    imdft_mat source;
    imdft_dft_options options;
    struct spectrum_form form;
    TRY(call_check(call, "src", src, &source));
    TRY(check_dft_options(given, &options));
    TRY(form_of_padded(&source, &options, &form));
    if (kind == IMDFT_C2C_INVERSE)
        TRY(check_no_nonzero_rows(&options));
    else if (!type_is_complex(source.type))
        kind = IMDFT_R2C;
    imdft_layout layout = kind == IMDFT_R2C ? options.layout : IMDFT_LAYOUT_FULL;
    TRY(check_layout(layout, options.axes));

    struct transform problem = transform_of(kind, &form);
    struct grid result;
    source = cropped(source, &form, options.nonzero_rows);
    TRY(call_source_grid(call, &source, &problem.src));
    TRY(call_result_grid(call, dst, shape_in_layout(&form, layout, source.type), RESULT_ANY_OVERLAP, &result));
    problem.dst = result;
    if (kind != IMDFT_R2C || layout == IMDFT_LAYOUT_HALF)
        return transform_nonzero_rows(call->ctx, problem, options.scale);
    TRY(take_half_spectrum(call, &form, source.type, &problem.dst));
    TRY(transform_nonzero_rows(call->ctx, problem, options.scale));
    return repack_spectrum(call->ctx, &form, &problem.dst, IMDFT_LAYOUT_HALF, &result, layout);
}

imdft_status imdft_dft(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_dft_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "dft"));
    return call_end(&call, transform(&call, src, dst, options, IMDFT_C2C_FORWARD));
}

imdft_status imdft_idft(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_dft_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "idft"));
    return call_end(&call, transform(&call, src, dst, options, IMDFT_C2C_INVERSE));
}

static imdft_status idft_real(struct call *call, const imdft_mat *src, imdft_mat *dst, const imdft_dft_options *given) {
    imdft_mat source;
    imdft_dft_options options;
    struct spectrum_form form;
    TRY(call_check(call, "src", src, &source));
    TRY(check_dft_options(given, &options));
    TRY(form_of_stored(&source, &options, &form));

    struct transform problem = transform_of(IMDFT_C2R, &form);
    TRY(call_source_grid(call, &source, &problem.src));
    TRY(call_result_grid(call, dst, shape_in_layout(&form, IMDFT_LAYOUT_CCS, source.type), RESULT_ANY_OVERLAP,
                         &problem.dst));
    problem.may_destroy_src = options.overwrite_src || problem.src.data != source.data;
    if (options.layout == IMDFT_LAYOUT_CCS) {
        struct grid packed = problem.src;
        TRY(take_half_spectrum(call, &form, source.type, &problem.src));
        TRY(repack_spectrum(call->ctx, &form, &packed, IMDFT_LAYOUT_CCS, &problem.src, IMDFT_LAYOUT_HALF));
        problem.may_destroy_src = true;
    }
    problem.src.size[form.halved_axis] = form.size[form.halved_axis] / 2 + 1;
    return run_transform(call->ctx, problem, options.scale);
}

imdft_status imdft_idft_real(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_dft_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "idft_real"));
    return call_end(&call, idft_real(&call, src, dst, options));
}
