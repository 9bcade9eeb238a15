#include "runners.h"

#include <cuda_runtime_api.h>
#include <cufftXt.h>
#include <stdio.h>
#include <stdlib.h>

/* On the legacy default stream, as the context is, so imdft_ctx_sync waits for it. */
static void run(struct runner *runner) {
    const struct workload *workload = runner->workload;
    bool is_forward = workload->options.kind == IMDFT_C2C_FORWARD || workload->options.kind == IMDFT_R2C;
    void *src = workload->src.data;
    cudaError_t copied = cudaSuccess;
    if (runner->src.data) {
        size_t bytes = (size_t)runner->src.cols * imdft_type_size(runner->src.type);
        copied = cudaMemcpyAsync(runner->src.data, src, bytes, cudaMemcpyDeviceToDevice, NULL);
        src = runner->src.data;
    }
    cufftResult result =
        cufftXtExec(runner->cufft_plan, src, workload->dst.data, is_forward ? CUFFT_FORWARD : CUFFT_INVERSE);
    if (copied != cudaSuccess || result != CUFFT_SUCCESS) {
        fprintf(stderr, "the copy gave error %d, and cuFFT %d\n", (int)copied, (int)result);
        exit(EXIT_FAILURE);
    }
}

static void destroy(struct runner *runner) {
    cufftDestroy(runner->cufft_plan);
    imdft_mat_release(&runner->src);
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
    if (options->kind == IMDFT_C2R && !options->overwrite_src && !options->in_place)
        must(imdft_mat_create(workload->ctx, &runner.src, 1, workload->src_buffer.cols, options->precision, 1));
    if (cufftMakePlanMany64(runner.cufft_plan, options->rank, size, src_embeds + first, src->stride[LAST],
                            src->stride[BATCH], dst_embeds + first, dst->stride[LAST], dst->stride[BATCH],
                            types[options->kind][options->precision == IMDFT_F64], options->batch,
                            &work_bytes) == CUFFT_SUCCESS)
        runner.run = run;
    return runner;
}
