#include "ops/call.h"
#include "ops/spectrum_form.h"
#include <imdft/spectrum.h>

static imdft_status roll_by_half(struct call *call, const imdft_mat *src, imdft_mat *dst, imdft_axes axes, int sign) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_choice("axes", (int)axes, IMDFT_AXES_3D));
    struct spectrum_form form = form_of(shape_of(&source), axes);
    struct element_job job = {RULE_shift, .with.shift.border = IMDFT_BORDER_WRAP};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        job.with.shift.by[axis] = has_axis(form.axes, axis) ? sign * (form.size[axis] / 2) : 0;
    return call_map(call, &source, dst, shape_of(&source), RESULT_APART, job);
}

imdft_status imdft_fftshift(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_axes axes) {
    struct call call;
    TRY(call_begin(&call, ctx, "fftshift"));
    return call_end(&call, roll_by_half(&call, src, dst, axes, 1));
}

imdft_status imdft_ifftshift(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_axes axes) {
    struct call call;
    TRY(call_begin(&call, ctx, "ifftshift"));
    return call_end(&call, roll_by_half(&call, src, dst, axes, -1));
}
