/* Sums and extremes on the GPU. The order of a sum depends on the shape alone. */
#ifndef IMDFT_CUDA_REDUCE_H
#define IMDFT_CUDA_REDUCE_H

#include "core/problems.h"
#include "queue.h"

C_LINKAGE size_t reduction_scratch_bytes(const struct reduction *problem);
C_LINKAGE cudaError_t launch_reduction(const struct queue *on, const struct reduction *problem, void *scratch);

#endif
