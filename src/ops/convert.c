#include "ops/call.h"
#include <imdft/pixels.h>

static imdft_status convert(struct call *call, const imdft_mat *src, imdft_mat *dst, imdft_type type, double scale,
                            double offset) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_choice("type", (int)type, IMDFT_CF64));
    struct shape shape = shape_of(&source);
    shape.type = type ? type : source.type;
    if (type_is_complex(source.type) && !type_is_complex(shape.type))
        return fail(IMDFT_ERROR_ARGUMENT, "src is %s, and %s would lose its imaginary part: take the magnitude",
                    imdft_type_name(source.type), imdft_type_name(shape.type));
    struct element_job job = {RULE_convert, .in_double = scale != 1 || offset != 0, .with.convert = {scale, offset}};
    return call_map(call, &source, dst, shape, RESULT_IN_PLACE, job);
}

imdft_status imdft_convert(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, imdft_type type, double scale,
                           double offset) {
    struct call call;
    TRY(call_begin(&call, ctx, "convert"));
    return call_end(&call, convert(&call, src, dst, type, scale, offset));
}
