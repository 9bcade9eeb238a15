/* Copies between the host and the device; core/backend.h describes cuda_copy and cuda_send. */
#ifndef IMDFT_CUDA_COPY_H
#define IMDFT_CUDA_COPY_H

#include "queue.h"
#include <imdft/mat.h>

imdft_status copy_on_stream(cudaStream_t stream, const imdft_mat *src, const imdft_mat *dst);
imdft_status cuda_copy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);
imdft_status cuda_send(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);

#endif
