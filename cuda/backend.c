/* Opening a GPU, its stream, and the table of the CUDA back end. */
#include "allocation.h"
#include "copy.h"
#include "core/memory.h"
#include "core/store.h"
#include "correlate/bands.h"
#include "correlate/choice.h"
#include "elements.h"
#include "reduce.h"
#include "state.h"
#include "testing.h"
#include "transform/transform.h"
#include <stdio.h>
#include <stdlib.h>

static imdft_status find_device(int ordinal) {
    int driver = 0, count = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        return fail(IMDFT_ERROR_NO_DEVICE, "no NVIDIA driver is installed");
    cudaError_t error = cudaGetDeviceCount(&count);
    (void)cudaGetLastError();
    if (error == cudaErrorInsufficientDriver)
        return fail(IMDFT_ERROR_NO_DEVICE, "the NVIDIA driver is too old: it has CUDA %d.%d, and this build needs %d",
                    driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    if (error != cudaSuccess)
        return fail(IMDFT_ERROR_NO_DEVICE, "there is no such GPU as cuda:%d: %s", ordinal, cudaGetErrorString(error));
    if (ordinal >= count)
        return fail(IMDFT_ERROR_NO_DEVICE, "there is no such GPU as cuda:%d: this machine has %d", ordinal, count);
    return IMDFT_OK;
}

static imdft_status describe_device(imdft_ctx *ctx, struct cuda_state *state) {
    struct cudaDeviceProp device;
    TRY(cuda_status(cudaGetDeviceProperties(&device, state->ordinal), "describing the device"));
    int compiled_for;
    cudaError_t error = kernel_architecture(&compiled_for);
    if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
        error == cudaErrorUnsupportedPtxVersion) {
        (void)cudaGetLastError();
        return fail(IMDFT_ERROR_NO_DEVICE, "this build has no kernels for the %s (sm_%d%d)", device.name, device.major,
                    device.minor);
    }
    TRY(cuda_status(error, "loading the kernels"));
    (void)snprintf(ctx->device_name, sizeof ctx->device_name, "%.*s", (int)sizeof ctx->device_name - 1, device.name);
    state->queue = (struct queue){.launches_early = compiled_for >= 90,
                                  .multiprocessors = device.multiProcessorCount,
                                  .shared_bytes = (int)device.sharedMemPerBlockOptin};
    return cuda_status(cudaEventCreateWithFlags(&state->handover, cudaEventDisableTiming), "making an event");
}

static imdft_status open_device(imdft_ctx *ctx) {
    int ordinal = ctx->device - IMDFT_CUDA(0);
    TRY(find_device(ordinal));
    struct cuda_state *state = host_allocate_zeroed(sizeof *state);
    if (!state)
        return IMDFT_ERROR_MEMORY;
    state->ordinal = ordinal;
    imdft_status status = cuda_switch_device(ordinal, &state->callers_context);
    if (status == IMDFT_OK) {
        status = describe_device(ctx, state);
        cuda_switch_back(state->callers_context);
    }
    if (status == IMDFT_OK)
        ctx->state = state;
    else
        free(state);
    return status;
}

static void close_device(imdft_ctx *ctx) {
    struct cuda_state *state = state_of(ctx);
    if (cuda_switch_device(state->ordinal, &state->callers_context) == IMDFT_OK) {
        (void)cudaEventDestroy(state->handover);
        close_transfer_lanes(&state->lanes);
        cuda_switch_back(state->callers_context);
    }
    free(state);
}

static bool is_capturing(cudaStream_t stream) {
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    cudaError_t error = cudaStreamIsCapturing(stream, &capture);
    if (error != cudaSuccess)
        (void)cudaGetLastError();
    return error == cudaErrorStreamCaptureImplicit || capture != cudaStreamCaptureStatusNone;
}

static imdft_status enter(imdft_ctx *ctx) {
    struct cuda_state *state = state_of(ctx);
    TRY(cuda_switch_device(state->ordinal, &state->callers_context));
    ctx->capturing = is_capturing(state->queue.stream);
    return IMDFT_OK;
}

static void leave(imdft_ctx *ctx) {
    ctx->capturing = false;
    cuda_switch_back(state_of(ctx)->callers_context);
}

static imdft_status wait_for_stream(imdft_ctx *ctx) {
    return cuda_status(cudaStreamSynchronize(queue_of(ctx)->stream), "the queued work");
}

static imdft_status hand_over(imdft_ctx *ctx, cudaStream_t stream) {
    struct cuda_state *state = state_of(ctx);
    if (ctx->capturing || is_capturing(stream))
        return fail(IMDFT_ERROR_ARGUMENT, "the stream cannot change during a capture: set it before");
    TRY(cuda_status(cudaEventRecord(state->handover, state->queue.stream), "marking the old stream"));
    TRY(cuda_status(cudaStreamWaitEvent(stream, state->handover, 0), "ordering the new stream"));
    state->queue.stream = stream;
    return IMDFT_OK;
}

static imdft_status set_stream(imdft_ctx *ctx, void *stream) {
    if (stream == queue_of(ctx)->stream)
        return IMDFT_OK;
    TRY(enter(ctx));
    imdft_status status = hand_over(ctx, stream);
    leave(ctx);
    return status;
}

static imdft_status run_elements(imdft_ctx *ctx, const struct element_job *job) {
    return cuda_status(launch_elements(queue_of(ctx), job), "an element-wise kernel");
}

static imdft_status reduce(imdft_ctx *ctx, const struct reduction *problem) {
    int mark = scratch_mark(ctx);
    void *partials;
    TRY(scratch_take(ctx, reduction_scratch_bytes(problem), &partials));
    scratch_unwind(ctx, mark); /* the stream keeps later users behind this one */
    return cuda_status(launch_reduction(queue_of(ctx), problem, partials), "a reduction");
}

void cuda_limit_shared_memory(imdft_ctx *ctx, int bytes) {
    state_of(ctx)->queue.shared_bytes = bytes;
}

static const struct device_calls device_calls = {.enter = enter,
                                                 .leave = leave,
                                                 .wait = wait_for_stream,
                                                 .set_stream = set_stream,
                                                 .allocate_pinned = cuda_allocate_pinned,
                                                 .release_pinned = cuda_release_pinned,
                                                 .is_pinned = cuda_is_pinned,
                                                 .device_of = cuda_device_of,
                                                 .send = cuda_send,
                                                 .correlate_in_bands = cuda_correlate_in_bands};

const struct backend cuda_backend = {.open = open_device,
                                     .close = close_device,
                                     .allocate = cuda_allocate,
                                     .release = cuda_release,
                                     .copy = cuda_copy,
                                     .run_elements = run_elements,
                                     .reduce = reduce,
                                     .transform = cuda_transform,
                                     .correlate = cuda_correlate,
                                     .correlation_algorithm = cuda_correlation_algorithm,
                                     .device = &device_calls};
