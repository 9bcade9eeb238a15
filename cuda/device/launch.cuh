/* Starting kernels. */
#ifndef IMDFT_CUDA_DEVICE_LAUNCH_CUH
#define IMDFT_CUDA_DEVICE_LAUNCH_CUH

#include "device/complex.cuh"
#include "queue.h"
#include <limits.h>

constexpr int WARP = 32;
constexpr unsigned WHOLE_WARP = ~0U;

/* For __launch_bounds__: as many of the wanted blocks as the architecture's multiprocessor can hold. */
constexpr __host__ __device__ int resident_blocks(int wanted, int threads) {
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
    int most_warps = 64;
#else
    int most_warps = 32;
#endif
    int fitting = most_warps / ((threads + WARP - 1) / WARP);
    return wanted < fitting ? wanted : fitting;
}

/* Every kernel starts with this. From sm_90 on it may have been launched while the one before it was still
 * running, which hides the gap between them. Data that an earlier kernel writes must not be read as __restrict__
 * or with __ldg: such loads may move above the wait. */
DEVICE void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
}

/* Lets the next kernel's blocks start as this one's last blocks end, and not after them all. */
DEVICE void admit_next_kernel() {
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

template <class T>
DEVICE T *dynamic_shared() {
    extern __shared__ __align__(16) char dynamic_shared_bytes[];
    return reinterpret_cast<T *>(dynamic_shared_bytes);
}

/* Unlike <<<>>>, this reports the launch's own error and never an older one. */
template <class... Parameters, class... Arguments>
cudaError_t launch(const queue *on, void (*kernel)(Parameters...), int64_t blocks, dim3 threads, size_t shared_bytes,
                   Arguments... arguments) {
    constexpr size_t SHARED_WITHOUT_ASKING = 48 * 1024;
    if (blocks > INT_MAX)
        return cudaErrorInvalidConfiguration;
    if (shared_bytes > SHARED_WITHOUT_ASKING) {
        cudaError_t error =
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, int(shared_bytes));
        if (error != cudaSuccess)
            return error;
    }
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(unsigned(blocks)), threads, shared_bytes, on->stream, &early, on->launches_early};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}

#endif
