#include "runners.h"

#include <cufftXt.h>
#include <stdio.h>
#include <stdlib.h>

/* On the legacy default stream, as the context is, so imdft_ctx_sync waits for it. */
static void run(struct runner *runner) {
    const struct workload *workload = runner->workload;
    bool is_forward = workload->options.kind == IMDFT_C2C_FORWARD || workload->options.kind == IMDFT_R2C;
    cufftResult result = cufftXtExec(runner->cufft_plan, workload->src.data, workload->dst.data,
                                     is_forward ? CUFFT_FORWARD : CUFFT_INVERSE);
    if (result != CUFFT_SUCCESS) {
        fprintf(stderr, "cuFFT gave its error %d\n", (int)result);
        exit(EXIT_FAILURE);
    }
}

static void destroy(struct runner *runner) {
    cufftDestroy(runner->cufft_plan);
}

static bool embed(const struct side *side, int first_axis, long long embeds[AXES]) {
    embeds[first_axis] = side->size[first_axis];
    for (int axis = first_axis + 1; axis < AXES; axis++) {
        embeds[axis] = side->stride[axis - 1] / side->stride[axis];
        if (side->stride[axis - 1] % side->stride[axis] != 0 || embeds[axis] < side->size[axis])
            return false;
    }
    return true;
}

struct runner bare_cufft_runner(const struct workload *workload) {
    static const cufftType types[][2] = {
        {CUFFT_C2C, CUFFT_Z2Z}, {CUFFT_C2C, CUFFT_Z2Z}, {CUFFT_R2C, CUFFT_D2Z}, {CUFFT_C2R, CUFFT_Z2D}};
    const imdft_plan_options *options = &workload->options;
    const struct side *src = &workload->src, *dst = &workload->dst;
    struct runner runner = {.workload = workload};
    int first = AXES - options->rank;
    long long size[] = {options->size[0], options->size[1], options->size[2]}, src_embeds[AXES], dst_embeds[AXES];
    size_t work_bytes = 0;
    if (imdft_ctx_device(workload->ctx) != IMDFT_CUDA(0) || !embed(src, first, src_embeds) ||
        !embed(dst, first, dst_embeds) || cufftCreate(&runner.cufft_plan) != CUFFT_SUCCESS)
        return runner;
    runner.destroy = destroy;
    if (cufftMakePlanMany64(runner.cufft_plan, options->rank, size, src_embeds + first, src->stride[LAST],
                            src->stride[BATCH], dst_embeds + first, dst->stride[LAST], dst->stride[BATCH],
                            types[options->kind][options->precision == IMDFT_F64], options->batch,
                            &work_bytes) == CUFFT_SUCCESS)
        runner.run = run;
    return runner;
}
