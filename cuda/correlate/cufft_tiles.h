/* The general path: tiles of any size through batched cuFFT, between a gather, a product and a scatter. */
#ifndef IMDFT_CUDA_CORRELATE_CUFFT_TILES_H
#define IMDFT_CUDA_CORRELATE_CUFFT_TILES_H

#include "correlate/tiling.h"

/* A tile's sides are multiples of these: a warp takes 8 rows of 32 folded columns. */
enum { CUFFT_TILE_ROW_GRAIN = 8, CUFFT_TILE_COL_GRAIN = 64 };

enum tile_step {
    GATHER_TILES,
    MULTIPLY_TILES, /* or, when the batch makes spectra, conjugate and scale them */
    SCATTER_TILES
};

C_LINKAGE cudaError_t launch_tile_step(const struct queue *on, const struct tile_batch *batch, enum tile_step step);

#endif
