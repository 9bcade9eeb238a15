/* A kernel kept on the device under an id, so that back ends may cache what they make from it. */
#include "core/memory.h"
#include "core/store.h"
#include "ops/convolve.h"
#include <stdlib.h>

struct imdft_convolver {
    imdft_ctx *ctx;
    struct filter filter;
};

static imdft_status create(struct call *call, const imdft_mat *kernel, const imdft_convolve_options *options,
                           imdft_convolver **result) {
    imdft_ctx *ctx = call->ctx;
    struct filter given;
    TRY(check_pointer("convolver", result));
    TRY(check_filter(call, kernel, options, &given));
    imdft_convolver *convolver = host_allocate(sizeof *convolver);
    if (!convolver)
        return IMDFT_ERROR_MEMORY;
    *convolver = (imdft_convolver){ctx, {.options = given.options, .kernel_id = ++ctx->last_kernel_id}};
    imdft_status status = mat_allocate(ctx, shape_of(&given.kernel), MAT_CONTINUOUS, &convolver->filter.kernel);
    if (status == IMDFT_OK)
        status = imdft_copy(ctx, &given.kernel, &convolver->filter.kernel);
    if (status == IMDFT_OK)
        *result = convolver;
    else
        imdft_convolver_destroy(convolver);
    return status;
}

imdft_status imdft_convolver_create(imdft_ctx *ctx, const imdft_mat *kernel, const imdft_convolve_options *options,
                                    imdft_convolver **convolver) {
    if (convolver)
        *convolver = NULL;
    struct call call;
    TRY(call_begin(&call, ctx, "convolver_create"));
    return call_end(&call, create(&call, kernel, options, convolver));
}

imdft_status imdft_convolver_apply(imdft_convolver *convolver, const imdft_mat *src, imdft_mat *dst) {
    if (!convolver) {
        error_set_call("convolver_apply");
        return check_pointer("convolver", convolver);
    }
    struct call call;
    TRY(call_begin(&call, convolver->ctx, "convolver_apply"));
    return call_end(&call, apply_filter(&call, &convolver->filter, src, dst));
}

void imdft_convolver_destroy(imdft_convolver *convolver) {
    if (!convolver)
        return;
    cache_remove_kernel(convolver->ctx, convolver->filter.kernel_id);
    imdft_mat_release(&convolver->filter.kernel);
    free(convolver);
}
