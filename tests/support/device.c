#include "support/device.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256 };

#if IMDFT_HAS_CUDA

void free_on_gpu(void *block) {
    cudaFree(block);
}

static void *allocate_on_gpu(size_t bytes) {
    void *block = NULL;
    REQUIRE_CUDA(cudaMalloc(&block, bytes));
    test_defer(free_on_gpu, block);
    return block;
}

static void copy_with_gpu(void *to, const void *from, size_t bytes) {
    REQUIRE_CUDA(cudaDeviceSynchronize());
    REQUIRE_CUDA(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    REQUIRE_CUDA(cudaDeviceSynchronize());
}

static void destroy_stream(void *stream) {
    cudaStreamDestroy(stream);
}

void *device_new_stream(void) {
    cudaStream_t stream = NULL;
    if (test_device() != IMDFT_HOST) {
        REQUIRE_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        test_defer(destroy_stream, stream);
    }
    return stream;
}

size_t device_free_bytes(void) {
    size_t free_bytes = 0, total_bytes = 0;
    if (test_device() != IMDFT_HOST)
        REQUIRE_CUDA(cudaMemGetInfo(&free_bytes, &total_bytes));
    return free_bytes;
}

bool device_is_usable(void) {
    cudaGetLastError();
    return cudaDeviceSynchronize() == cudaSuccess;
}

#else

void *device_new_stream(void) {
    return NULL;
}

size_t device_free_bytes(void) {
    return 0;
}

bool device_is_usable(void) {
    return false;
}

#endif

void *device_allocate(int device, size_t bytes) {
#if IMDFT_HAS_CUDA
    if (device != IMDFT_HOST)
        return allocate_on_gpu(bytes);
#endif
    void *block = aligned_alloc(ALIGNMENT, (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    REQUIRE(block && device == IMDFT_HOST, "no memory for %zu bytes on device %d", bytes, device);
    test_defer(free, block);
    return block;
}

void device_write(int device, void *to, const void *from, size_t bytes) {
    if (device == IMDFT_HOST)
        memcpy(to, from, bytes);
#if IMDFT_HAS_CUDA
    else
        copy_with_gpu(to, from, bytes);
#endif
}

void device_read(int device, void *to, const void *from, size_t bytes) {
    device_write(device, to, from, bytes);
}
