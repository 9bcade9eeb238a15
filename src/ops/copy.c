/* Copies and transfers. */
#include "ops/call.h"
#include <imdft/pixels.h>

static imdft_status copy_checked(struct call *call, const imdft_mat *source, imdft_mat *dst) {
    imdft_mat result;
    TRY(call_wait_for(call, source));
    TRY(call_result(call, dst, shape_of(source), RESULT_ANY_PLACE, &result));
    return call->ctx->backend->copy(call->ctx, source, &result);
}

static imdft_status copy(struct call *call, const imdft_mat *src, imdft_mat *dst) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    call_note_source(call, &source);
    return copy_checked(call, &source, dst);
}

imdft_status imdft_copy(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "copy"));
    return call_end(&call, copy(&call, src, dst));
}

/* Copies into a new matrix, which then takes dst's place. */
static imdft_status replace_with_copy(struct call *call, const imdft_mat *source, imdft_mat *dst, int device,
                                      enum mat_memory memory) {
    imdft_ctx *ctx = call->ctx;
    imdft_mat fresh;
    TRY(context_refuse_in_capture(ctx, "allocate"));
    TRY(mat_allocate(device == IMDFT_HOST ? NULL : ctx, shape_of(source), memory, &fresh));
    imdft_status status = imdft_copy(ctx, source, &fresh);
    if (status == IMDFT_OK)
        mat_replace(dst, &fresh);
    else
        imdft_mat_release(&fresh);
    return status;
}

static imdft_status transfer(struct call *call, const imdft_mat *src, imdft_mat *dst, int device) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_pointer("dst", dst));
    TRY(context_refuse_in_capture(call->ctx, "wait"));
    call->must_wait = true;
    if (dst->data && dst->device != device) {
        if (!dst->owner || (dst->flags & MAT_IS_VIEW))
            return fail(IMDFT_ERROR_ARGUMENT, "dst is %s the host, and %s cannot be reallocated",
                        dst->device == IMDFT_HOST ? "on" : "not on", dst->owner ? "a view" : "wrapped memory");
        return replace_with_copy(call, &source, dst, device, MAT_PITCHED);
    }
    call_note_source(call, &source);
    call->home = device;
    return copy_checked(call, &source, dst);
}

imdft_status imdft_upload(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "upload"));
    return call_end(&call, transfer(&call, src, dst, ctx->device));
}

imdft_status imdft_download(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "download"));
    return call_end(&call, transfer(&call, src, dst, IMDFT_HOST));
}

static imdft_status queue_transfer(struct call *call, const imdft_mat *src, imdft_mat *dst, bool is_upload) {
    imdft_ctx *ctx = call->ctx;
    imdft_mat source, target;
    TRY(call_check(call, "src", src, &source));
    TRY(call_check(call, "dst", dst, &target));
    if (!shapes_equal(shape_of(&source), shape_of(&target)))
        return fail(IMDFT_ERROR_ARGUMENT, "src is %s %s but dst is %s %s", shape_text(shape_of(&source)).text,
                    imdft_type_name(source.type), shape_text(shape_of(&target)).text, imdft_type_name(target.type));
    if (!ctx->backend->device)
        return copy(call, src, dst);
    const imdft_mat *host_side = is_upload ? &source : &target;
    if (host_side->device != IMDFT_HOST || !ctx->backend->device->is_pinned(host_side->data))
        return fail(IMDFT_ERROR_ARGUMENT, "%s is not pinned host memory", is_upload ? "src" : "dst");
    if ((is_upload ? target : source).device == IMDFT_HOST)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is on the host", is_upload ? "dst" : "src");
    return ctx->backend->copy(ctx, &source, &target);
}

imdft_status imdft_upload_async(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "upload_async"));
    return call_end(&call, queue_transfer(&call, src, dst, true));
}

imdft_status imdft_download_async(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "download_async"));
    return call_end(&call, queue_transfer(&call, src, dst, false));
}

static imdft_status make_continuous(struct call *call, const imdft_mat *src, imdft_mat *dst) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_pointer("dst", dst));
    if (imdft_mat_is_continuous(&source))
        return imdft_mat_share(&source, dst);
    return replace_with_copy(call, &source, dst, source.device, MAT_CONTINUOUS);
}

imdft_status imdft_make_continuous(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "make_continuous"));
    return call_end(&call, make_continuous(&call, src, dst));
}
