#include "ops/call.h"

#include "core/store.h"

imdft_status call_begin(struct call *call, imdft_ctx *ctx, const char *name) {
    TRY(context_enter(ctx, name));
    call->ctx = ctx;
    call->scratch_mark = scratch_mark(ctx);
    call->home = ctx->device;
    call->must_wait = false;
    call->source_count = 0;
    call->result_count = 0;
    return IMDFT_OK;
}

static imdft_status deliver_results(struct call *call) {
    for (int i = 0; i < call->result_count; i++) {
        const struct call_output *result = &call->results[i];
        if (result->work.data != result->target.data)
            TRY(call->ctx->backend->copy(call->ctx, &result->work, &result->target));
    }
    return IMDFT_OK;
}

imdft_status call_end(struct call *call, imdft_status status) {
    if (status == IMDFT_OK)
        status = deliver_results(call);
    /* Even after a failure, no transfer may still be reading the caller's host memory. */
    if (call->must_wait) {
        imdft_status waited = context_wait(call->ctx);
        status = status == IMDFT_OK ? waited : status;
    }
    for (int i = 0; i < call->result_count; i++) {
        struct call_output *result = &call->results[i];
        if (result->is_new && status == IMDFT_OK)
            mat_replace(result->dst, &result->target);
        else if (result->is_new)
            imdft_mat_release(&result->target);
    }
    scratch_unwind(call->ctx, call->scratch_mark);
    context_leave(call->ctx);
    return status;
}

imdft_status call_check(const struct call *call, const char *name, const imdft_mat *mat, imdft_mat *checked) {
    TRY(mat_check(name, mat, checked));
    int device = call->ctx->device;
    if (checked->device == IMDFT_HOST || checked->device == device)
        return IMDFT_OK;
    if (device == IMDFT_HOST)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is on cuda:%d, but the context is on the cpu", name, checked->device - 1);
    return fail(IMDFT_ERROR_ARGUMENT, "%s is on cuda:%d, but the context is on cuda:%d", name, checked->device - 1,
                device - 1);
}

imdft_status call_temporary(struct call *call, struct shape shape, imdft_mat *temporary) {
    size_t bytes;
    void *block;
    TRY(shape_bytes(shape, &bytes));
    TRY(scratch_take(call->ctx, bytes, &block));
    *temporary = mat_over(block, shape, call->ctx->device);
    return IMDFT_OK;
}

static bool is_workable(const struct call *call, const imdft_mat *checked) {
    size_t offsets = (uintptr_t)checked->data | checked->step | checked->plane_step;
    return checked->device == call->ctx->device && offsets % imdft_type_size(checked->type) == 0;
}

imdft_status call_wait_for(struct call *call, const imdft_mat *checked) {
    if (checked->device == call->ctx->device)
        return IMDFT_OK;
    TRY(context_refuse_in_capture(call->ctx, "wait"));
    call->must_wait = true;
    return IMDFT_OK;
}

void call_note_source(struct call *call, const imdft_mat *checked) {
    if (call->source_count == 0)
        call->home = checked->device;
    call->sources[call->source_count++] = grid_of_mat(checked);
}

/* A source that has been copied cannot overlap a result, but the first one still says where results live. */
static imdft_status copy_source(struct call *call, const imdft_mat *checked, imdft_mat *ready,
                                imdft_status (*copy)(imdft_ctx *, const imdft_mat *, const imdft_mat *)) {
    imdft_mat staged;
    TRY(call_temporary(call, shape_of(checked), &staged));
    TRY(copy(call->ctx, checked, &staged));
    call_note_source(call, &staged);
    if (call->source_count == 1)
        call->home = checked->device;
    *ready = staged;
    return IMDFT_OK;
}

imdft_status call_source(struct call *call, const imdft_mat *checked, imdft_mat *ready) {
    if (!is_workable(call, checked)) {
        TRY(call_wait_for(call, checked));
        return copy_source(call, checked, ready, call->ctx->backend->copy);
    }
    call_note_source(call, checked);
    *ready = *checked;
    return IMDFT_OK;
}

imdft_status call_kernel(struct call *call, const imdft_mat *checked, imdft_mat *ready) {
    if (checked->device == call->ctx->device)
        return call_source(call, checked, ready);
    return copy_source(call, checked, ready, call->ctx->backend->device->send);
}

static bool endangers_a_source(const struct call *call, const imdft_mat *target, enum sharing sharing) {
    if (sharing == RESULT_ANY_OVERLAP)
        return false;
    struct grid result = grid_of_mat(target);
    bool may_coincide = sharing == RESULT_IN_PLACE || sharing == RESULT_UPDATED;
    for (int i = 0; i < call->source_count; i++)
        if (grids_may_overlap(&call->sources[i], &result) &&
            !(may_coincide && grids_coincide(&call->sources[i], &result)))
            return true;
    return false;
}

static imdft_status find_target(struct call *call, struct shape shape, struct call_output *result) {
    bool fits;
    TRY(mat_check_result("dst", result->dst, shape, &fits));
    if (fits)
        return call_check(call, "dst", result->dst, &result->target);
    TRY(context_refuse_in_capture(call->ctx, "allocate"));
    TRY(mat_allocate(call->home == IMDFT_HOST ? NULL : call->ctx, shape, MAT_PITCHED, &result->target));
    result->is_new = true;
    return IMDFT_OK;
}

imdft_status call_result(struct call *call, imdft_mat *dst, struct shape shape, enum sharing sharing,
                         imdft_mat *ready) {
    struct call_output *result = &call->results[call->result_count++];
    result->dst = dst;
    result->is_new = false;
    TRY(find_target(call, shape, result));
    TRY(call_wait_for(call, &result->target));
    result->work = result->target;
    bool reachable = sharing == RESULT_ANY_PLACE || is_workable(call, &result->target);
    if (!reachable || endangers_a_source(call, &result->target, sharing)) {
        TRY(call_temporary(call, shape, &result->work));
        if (sharing == RESULT_UPDATED && !result->is_new)
            TRY(call->ctx->backend->copy(call->ctx, &result->target, &result->work));
    }
    *ready = result->work;
    return IMDFT_OK;
}

bool call_result_is_new(const struct call *call) {
    return call->results[call->result_count - 1].is_new;
}

imdft_status call_source_grid(struct call *call, const imdft_mat *checked, struct grid *ready) {
    imdft_mat mat;
    TRY(call_source(call, checked, &mat));
    *ready = grid_of_mat(&mat);
    return IMDFT_OK;
}

imdft_status call_result_grid(struct call *call, imdft_mat *dst, struct shape shape, enum sharing sharing,
                              struct grid *ready) {
    imdft_mat mat;
    TRY(call_result(call, dst, shape, sharing, &mat));
    *ready = grid_of_mat(&mat);
    return IMDFT_OK;
}

imdft_status call_map(struct call *call, const imdft_mat *checked, imdft_mat *dst, struct shape shape,
                      enum sharing sharing, struct element_job job) {
    TRY(call_source_grid(call, checked, &job.in[0]));
    TRY(call_result_grid(call, dst, shape, sharing, &job.dst));
    return elements_run(call->ctx, job);
}
