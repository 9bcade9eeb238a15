/* Device and pinned memory; core/backend.h says what each function does. */
#ifndef IMDFT_CUDA_ALLOCATION_H
#define IMDFT_CUDA_ALLOCATION_H

#include <imdft/context.h>

imdft_status cuda_allocate(imdft_ctx *ctx, size_t bytes, void **block);
void cuda_release(void *block, size_t bytes, int device);
imdft_status cuda_allocate_pinned(imdft_ctx *ctx, size_t bytes, void **block);
void cuda_release_pinned(void *block, size_t bytes, int device);
bool cuda_is_pinned(const void *pointer);
int cuda_device_of(const void *pointer);

#endif
