/* Host bytes that travel as a launch's argument. The launch copies them at once, where a transfer would read
 * pinned memory later, might wait for the stream with pageable memory, and in a graph would read it again. */
#ifndef IMDFT_CUDA_PARCEL_H
#define IMDFT_CUDA_PARCEL_H

#include "queue.h"

/* Arguments may take 4 KB, and from CUDA 12.1 on 32 KB. */
enum { SMALL_PARCEL_BYTES = 4000, PARCEL_BYTES = CUDART_VERSION >= 12010 ? 32000 : SMALL_PARCEL_BYTES };

C_LINKAGE cudaError_t launch_parcel(const struct queue *on, const char *bytes, int count, char *dst);

#endif
