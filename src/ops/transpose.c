#include "ops/call.h"
#include <imdft/pixels.h>

static imdft_status transpose(struct call *call, const imdft_mat *src, imdft_mat *dst) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    struct shape shape = {source.planes, source.cols, source.rows, source.channels, source.type};
    struct grid from, to;
    TRY(call_source_grid(call, &source, &from));
    TRY(call_result_grid(call, dst, shape, RESULT_APART, &to));
    struct grid turned = grid_transpose(from);
    return elements_convert(call->ctx, &turned, &to, 1);
}

imdft_status imdft_transpose(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "transpose"));
    return call_end(&call, transpose(&call, src, dst));
}
