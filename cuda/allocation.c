#include "allocation.h"

#include "state.h"

static imdft_status allocation_status(cudaError_t error, const char *kind, size_t bytes) {
    imdft_status status = cuda_status(error, "an allocation");
    return status == IMDFT_ERROR_MEMORY ? fail(status, "out of %s memory for %zu bytes", kind, bytes) : status;
}

imdft_status cuda_allocate(imdft_ctx *ctx, size_t bytes, void **block) {
    (void)ctx;
    return allocation_status(cudaMalloc(block, bytes), "device", bytes);
}

/* cudaFree waits for the device, so queued work never loses its memory. */
void cuda_release(void *block, size_t bytes, int device) {
    (void)bytes;
    CUcontext callers;
    if (cuda_switch_device(device - IMDFT_CUDA(0), &callers) != IMDFT_OK)
        return;
    (void)cudaFree(block);
    cuda_switch_back(callers);
}

imdft_status cuda_allocate_pinned(imdft_ctx *ctx, size_t bytes, void **block) {
    (void)ctx;
    return allocation_status(cudaHostAlloc(block, bytes, cudaHostAllocPortable), "pinned", bytes);
}

void cuda_release_pinned(void *block, size_t bytes, int device) {
    (void)bytes;
    (void)device;
    CUcontext callers;
    if (cuda_switch_device(cuda_place_of(block).ordinal, &callers) != IMDFT_OK)
        return;
    (void)cudaDeviceSynchronize();
    (void)cudaFreeHost(block);
    cuda_switch_back(callers);
}

bool cuda_is_pinned(const void *pointer) {
    return cuda_place_of(pointer).kind == MEMORY_PINNED;
}

int cuda_device_of(const void *pointer) {
    struct memory_place place = cuda_place_of(pointer);
    return place.kind == MEMORY_ON_DEVICE ? IMDFT_CUDA(place.ordinal) : IMDFT_HOST;
}
