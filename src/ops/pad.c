#include "ops/call.h"
#include "ops/checks.h"
#include <imdft/pixels.h>

struct margins {
    int top, bottom, left, right;
};

static imdft_status pad(struct call *call, const imdft_mat *src, imdft_mat *dst, struct margins margins,
                        imdft_border border, double border_value) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_choice("border", (int)border, IMDFT_BORDER_WRAP));
    if (margins.top < 0 || margins.bottom < 0 || margins.left < 0 || margins.right < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "the widths are %d, %d, %d and %d, but none may be negative", margins.top,
                    margins.bottom, margins.left, margins.right);
    struct shape shape = shape_of(&source);
    TRY(check_length("rows", (int64_t)source.rows + margins.top + margins.bottom, &shape.rows));
    TRY(check_length("cols", (int64_t)source.cols + margins.left + margins.right, &shape.cols));
    struct element_job job = {RULE_shift, .in_double = type_is_integer(source.type),
                              .with.shift = {.by = {[AXIS_ROW] = margins.top, [AXIS_COL] = margins.left},
                                             .border = border ? border : IMDFT_BORDER_CONSTANT,
                                             .border_value = border_value}};
    return call_map(call, &source, dst, shape, RESULT_APART, job);
}

imdft_status imdft_pad(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, int top, int bottom, int left, int right,
                       imdft_border border, double border_value) {
    struct call call;
    TRY(call_begin(&call, ctx, "pad"));
    return call_end(&call, pad(&call, src, dst, (struct margins){top, bottom, left, right}, border, border_value));
}
