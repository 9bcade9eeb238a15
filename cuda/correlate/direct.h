/* The direct sum. A block stages a strip of the image in shared memory, and a thread sums a column of results. */
#ifndef IMDFT_CUDA_CORRELATE_DIRECT_H
#define IMDFT_CUDA_CORRELATE_DIRECT_H

#include "correlate/tiling.h"

enum {
    DIRECT_RESULT_ROWS = 16,
    /* A larger kernel is taken in chunks of this size. */
    DIRECT_CHUNK_ROWS = 9,
    DIRECT_CHUNK_COLS = 16,
    /* Up to so many interleaved channels share a block, so that its loads and stores have no gaps. */
    DIRECT_MOST_CHANNELS = 4,
    DIRECT_STRIP_BYTES = 1024
};

/* The tiling counts a block's channels as one. */
C_LINKAGE cudaError_t launch_direct(const struct queue *on, const struct tile_batch *batch);

#endif
