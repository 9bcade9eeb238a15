/* Lets tests stand in for hardware that they do not have. */
#ifndef IMDFT_CUDA_TESTING_H
#define IMDFT_CUDA_TESTING_H

#include <imdft/context.h>

/* Chooses algorithms as on a card whose blocks may have only this much shared memory. */
void cuda_limit_shared_memory(imdft_ctx *ctx, int bytes);

/* Lets one GPU stand for a second one, in the whole process. 0 undoes it. */
void cuda_pretend_default_device(int ordinal);

#endif
