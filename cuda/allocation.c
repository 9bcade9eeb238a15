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
    int ordinal = device - IMDFT_CUDA(0), previous;
    if (cuda_switch_device(ordinal, &previous) != IMDFT_OK)
        return;
    (void)cudaFree(block);
    cuda_restore_device(ordinal, previous);
}

imdft_status cuda_allocate_pinned(imdft_ctx *ctx, size_t bytes, void **block) {
    (void)ctx;
    return allocation_status(cudaHostAlloc(block, bytes, cudaHostAllocPortable), "pinned", bytes);
}

static struct cudaPointerAttributes attributes_of(const void *pointer) {
    struct cudaPointerAttributes attributes;
    if (cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess)
        return attributes;
    (void)cudaGetLastError();
    return (struct cudaPointerAttributes){.type = cudaMemoryTypeUnregistered};
}

void cuda_release_pinned(void *block, size_t bytes, int device) {
    (void)bytes;
    (void)device;
    int ordinal = attributes_of(block).device, previous;
    if (cuda_switch_device(ordinal, &previous) != IMDFT_OK)
        return;
    (void)cudaDeviceSynchronize();
    (void)cudaFreeHost(block);
    cuda_restore_device(ordinal, previous);
}

bool cuda_is_pinned(const void *pointer) {
    return attributes_of(pointer).type == cudaMemoryTypeHost;
}

int cuda_device_of(const void *pointer) {
    struct cudaPointerAttributes attributes = attributes_of(pointer);
    bool on_device = attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
    return on_device ? IMDFT_CUDA(attributes.device) : IMDFT_HOST;
}
