/* Element jobs on the GPU. */
#ifndef IMDFT_CUDA_ELEMENTS_H
#define IMDFT_CUDA_ELEMENTS_H

#include "core/element_job.h"
#include "queue.h"

C_LINKAGE cudaError_t launch_elements(const struct queue *on, const struct element_job *job);

/* What the kernels that the current device would run were compiled for, such as 90. */
C_LINKAGE cudaError_t kernel_architecture(int *architecture);

#endif
