/* What the C launchers of kernels need to know. */
#ifndef IMDFT_CUDA_QUEUE_H
#define IMDFT_CUDA_QUEUE_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE
#endif

struct queue {
    cudaStream_t stream;
    bool launches_early; /* see await_earlier_kernels */
    int multiprocessors;
    int shared_bytes; /* the most that a block may have */
};

#endif
