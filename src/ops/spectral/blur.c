#include "ops/spectral/blur.h"

#include "core/store.h"
#include "ops/checks.h"
#include <imdft/convolve.h>

imdft_status blur_reach(const struct blur *blur, const imdft_mat *seen, struct shape *shape) {
    *shape = shape_typed(seen, blur->kernel.type);
    TRY(check_length("rows", (int64_t)seen->rows + blur->kernel.rows - 1, &shape->rows));
    return check_length("cols", (int64_t)seen->cols + blur->kernel.cols - 1, &shape->cols);
}

imdft_status blur_apply(imdft_ctx *ctx, const struct blur *blur, const imdft_mat *sharp, imdft_mat *seen) {
    imdft_convolve_options options = {.mode = blur->border == IMDFT_BORDER_DEFAULT ? IMDFT_MODE_VALID : IMDFT_MODE_SAME,
                                      .border = blur->border,
                                      .border_value = blur->border_value};
    return imdft_convolve(ctx, sharp, &blur->kernel, seen, &options);
}

static imdft_status fold(imdft_ctx *ctx, int axis, imdft_border border, const imdft_mat *src, const imdft_mat *dst) {
    struct element_job job = {
        .rule = RULE_fold, .dst = grid_of_mat(dst), .in = {grid_of_mat(src)}, .with.fold = {axis, border}};
    return run_rule(ctx, job);
}

imdft_status blur_gather(struct call *call, const struct blur *blur, const imdft_mat *seen, imdft_mat *sharp) {
    imdft_ctx *ctx = call->ctx;
    imdft_convolve_options same = {.correlate = 1, .border = blur->border};
    imdft_convolve_options full = {.correlate = 1, .mode = IMDFT_MODE_FULL};
    if (blur->border == IMDFT_BORDER_DEFAULT)
        return imdft_convolve(ctx, seen, &blur->kernel, sharp, &full);
    if (blur->border == IMDFT_BORDER_CONSTANT || blur->border == IMDFT_BORDER_WRAP)
        return imdft_convolve(ctx, seen, &blur->kernel, sharp, &same);

    int mark = scratch_mark(ctx);
    struct shape shape;
    imdft_mat bordered, wide;
    TRY(blur_reach(blur, seen, &shape));
    TRY(call_temporary(call, shape, &bordered));
    shape.rows = seen->rows;
    TRY(call_temporary(call, shape, &wide));
    TRY(imdft_convolve(ctx, seen, &blur->kernel, &bordered, &full));
    TRY(fold(ctx, AXIS_ROW, blur->border, &bordered, &wide));
    TRY(fold(ctx, AXIS_COL, blur->border, &wide, sharp));
    scratch_unwind(ctx, mark);
    return IMDFT_OK;
}
