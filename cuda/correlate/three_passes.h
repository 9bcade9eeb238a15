/* Tiles too large for one block, in three launches: the rows forward; the columns forward, through the spectrum
 * and back; the rows back. */
#ifndef IMDFT_CUDA_CORRELATE_THREE_PASSES_H
#define IMDFT_CUDA_CORRELATE_THREE_PASSES_H

#include "correlate/tiling.h"

/* X(rows, cols) for each length of line: any of these rows goes with any of these cols. */
#define FOR_EACH_LINE_LENGTH(X) X(256, 512) X(512, 1024) X(768, 1536) X(1024, 2048) X(1280, 2560)

/* A tile, and a spectrum, is stored as strips of columns this wide, so that the middle pass reads one run. */
enum { STRIP_BYTES = 64 };

C_LINKAGE int three_passes_shared_bytes(int rows, imdft_type precision);
C_LINKAGE cudaError_t launch_three_passes(const struct queue *on, const struct tile_batch *batch);

#endif
