/* cuFFT's real inverse is undefined unless the bins that are their own mirror along the halved axis are symmetric
 * along the others. Replacing each by the mean of itself and its mirror's conjugate gives numpy's result. */
#ifndef IMDFT_CUDA_TRANSFORM_HERMITIAN_H
#define IMDFT_CUDA_TRANSFORM_HERMITIAN_H

#include "core/problems.h"
#include "queue.h"

/* Changes the source of a C2R problem. */
C_LINKAGE cudaError_t launch_make_hermitian(const struct queue *on, const struct transform *problem);

#endif
