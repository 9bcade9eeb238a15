#include "transform/cufft_plan.h"

#include "core/memory.h"
#include "core/store.h"
#include "state.h"
#include <cufftXt.h>
#include <stdlib.h>
#include <string.h>

static const char PLAN_KEY = 0;

static imdft_status cufft_status(cufftResult result, const char *doing) {
    if (result == CUFFT_SUCCESS)
        return IMDFT_OK;
    (void)cudaGetLastError();
    if (result == CUFFT_ALLOC_FAILED)
        return fail(IMDFT_ERROR_MEMORY, "cuFFT ran out of memory while %s", doing);
    if (result == CUFFT_INVALID_SIZE || result == CUFFT_NOT_SUPPORTED)
        return fail(IMDFT_ERROR_LIMIT, "cuFFT does not take a transform of this size (its error %d)", (int)result);
    return fail(IMDFT_ERROR_DEVICE, "cuFFT gave its error %d while %s", (int)result, doing);
}

static void destroy_plan(imdft_ctx *ctx, void *value) {
    (void)ctx;
    struct cufft_plan *plan = value;
    (void)cudaDeviceSynchronize(); /* queued work may still read the plan's tables */
    (void)cufftDestroy(plan->handle);
    free(plan);
}

static cufftType cufft_type_of(imdft_plan_kind kind, bool in_double) {
    if (kind == IMDFT_R2C)
        return in_double ? CUFFT_D2Z : CUFFT_R2C;
    if (kind == IMDFT_C2R)
        return in_double ? CUFFT_Z2D : CUFFT_C2R;
    return in_double ? CUFFT_Z2Z : CUFFT_C2C;
}

static cufftResult make_plan(struct cufft_plan *plan, struct cufft_layout layout, cufftType type) {
    cufftResult result = cufftSetAutoAllocation(plan->handle, 0);
    if (result != CUFFT_SUCCESS)
        return result;
    return cufftMakePlanMany64(plan->handle, (int)layout.rank, layout.size, layout.src.embed, layout.src.stride,
                               layout.src.distance, layout.dst.embed, layout.dst.stride, layout.dst.distance, type,
                               layout.batch, &plan->work_bytes);
}

imdft_status find_cufft_plan(imdft_ctx *ctx, const struct cufft_layout *layout, imdft_plan_kind kind, bool in_double,
                             struct cufft_plan **found) {
    cufftType type = cufft_type_of(kind, in_double);
    struct cache_key key = {.kind = &PLAN_KEY, .words = {type}};
    _Static_assert(sizeof *layout <= sizeof key.words - sizeof key.words[0], "the layout must fit in a key");
    memcpy(&key.words[1], layout, sizeof *layout);
    *found = cache_find(ctx, &key);
    if (*found)
        return IMDFT_OK;
    TRY(context_refuse_in_capture(ctx, "plan"));
    struct cufft_plan *plan = host_allocate_zeroed(sizeof *plan);
    if (!plan)
        return IMDFT_ERROR_MEMORY;
    plan->handle = CUFFT_PLAN_NULL;
    cufftResult result = cufftCreate(&plan->handle);
    if (result == CUFFT_SUCCESS)
        result = make_plan(plan, *layout, type);
    if (result != CUFFT_SUCCESS) {
        destroy_plan(ctx, plan);
        return cufft_status(result, "planning");
    }
    TRY(cache_add(ctx, &key, plan, 0, destroy_plan));
    *found = plan;
    return IMDFT_OK;
}

static imdft_status attach(imdft_ctx *ctx, struct cufft_plan *plan) {
    int mark = scratch_mark(ctx);
    void *work = NULL;
    if (plan->work_bytes > 0)
        TRY(scratch_take(ctx, plan->work_bytes, &work));
    scratch_unwind(ctx, mark); /* the stream keeps later users behind this one */
    if (work != plan->work)
        TRY(cufft_status(cufftSetWorkArea(plan->handle, work), "taking its work area"));
    plan->work = work;
    if (queue_of(ctx)->stream != plan->stream)
        TRY(cufft_status(cufftSetStream(plan->handle, queue_of(ctx)->stream), "taking the stream"));
    plan->stream = queue_of(ctx)->stream;
    return IMDFT_OK;
}

imdft_status run_cufft_plan(imdft_ctx *ctx, struct cufft_plan *plan, imdft_plan_kind kind, void *src, void *dst) {
    TRY(attach(ctx, plan));
    int direction = kind == IMDFT_C2C_FORWARD || kind == IMDFT_R2C ? CUFFT_FORWARD : CUFFT_INVERSE;
    return cufft_status(cufftXtExec(plan->handle, src, dst, direction), "transforming");
}
