#include "ops/call.h"
#include "ops/spectrum_form.h"
#include <imdft/spectrum.h>

static imdft_status convert_layout(struct call *call, const imdft_mat *src, imdft_mat *dst, imdft_layout layout,
                                   const imdft_dft_options *given) {
    imdft_mat source;
    imdft_dft_options options;
    struct spectrum_form form;
    TRY(call_check(call, "src", src, &source));
    TRY(check_dft_options(given, &options));
    TRY(check_layout(layout, options.axes));
    if (options.scale != IMDFT_SCALE_NONE)
        return fail(IMDFT_ERROR_ARGUMENT, "scale is %d, but a change of layout scales nothing", (int)options.scale);
    TRY(form_of_stored(&source, &options, &form));
    struct grid from, to;
    TRY(call_source_grid(call, &source, &from));
    TRY(call_result_grid(call, dst, shape_in_layout(&form, layout, source.type), RESULT_APART, &to));
    return repack_spectrum(call->ctx, &form, &from, options.layout, &to, layout);
}

imdft_status imdft_convert_layout(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_layout layout,
                                  const imdft_dft_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "convert_layout"));
    return call_end(&call, convert_layout(&call, src, dst, layout, options));
}
