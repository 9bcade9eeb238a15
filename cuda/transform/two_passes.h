/* Real 2D transforms in F32 as one pass along the rows and one down the columns, where that beats cuFFT. */
#ifndef IMDFT_CUDA_TRANSFORM_TWO_PASSES_H
#define IMDFT_CUDA_TRANSFORM_TWO_PASSES_H

#include "core/problems.h"
#include "queue.h"

/* 0 for a size that has no kernels. */
C_LINKAGE int two_passes_shared_bytes(int64_t rows, int64_t cols);

/* `between` holds a half spectrum between the passes. It may be the problem's own complex side. */
C_LINKAGE cudaError_t launch_two_passes(const struct queue *on, const struct transform *problem,
                                        const struct grid *between);

#endif
