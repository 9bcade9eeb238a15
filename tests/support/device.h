/* Raw memory on the host or a GPU, reached without the library under test. */
#ifndef IMDFT_TESTS_DEVICE_H
#define IMDFT_TESTS_DEVICE_H

#include "support/test.h"

/* Aligned to 256 bytes, not initialised, and freed by the clean-up. `device` is IMDFT_HOST or IMDFT_CUDA(0). */
void *device_allocate(int device, size_t bytes);

/* Both wait for all of the device's work, before and after. */
void device_write(int device, void *to, const void *from, size_t bytes);
void device_read(int device, void *to, const void *from, size_t bytes);

/* A non-blocking cudaStream_t, destroyed by the clean-up; NULL on the CPU. */
void *device_new_stream(void);

/* What the driver says is free on the GPU; 0 on the CPU. */
size_t device_free_bytes(void);

/* False after a fault that spoils CUDA for the rest of the process. */
bool device_is_usable(void);

#if IMDFT_HAS_CUDA
#include <cuda_runtime_api.h>

#define REQUIRE_CUDA(call)                                                                                             \
    do {                                                                                                               \
        cudaError_t error_ = (call);                                                                                   \
        REQUIRE(error_ == cudaSuccess, "%s: %s", #call, cudaGetErrorString(error_));                                   \
    } while (0)

/* cudaFree, as a clean-up. */
void free_on_gpu(void *block);

static inline int gpu_attribute(enum cudaDeviceAttr which) {
    int value = 0;
    REQUIRE_CUDA(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}
#endif

#endif
