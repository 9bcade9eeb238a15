/* Tiles too large for one block, in three launches: the rows forward; the columns forward, through the spectrum
 * and back; the rows back. */
#ifndef IMDFT_CUDA_CORRELATE_THREE_PASSES_H
#define IMDFT_CUDA_CORRELATE_THREE_PASSES_H

#include "correlate/tiling.h"

/* X(rows, cols, costs...), as in three_passes.c's struct line_length. Any of these rows goes with any of these cols,
 * and three_passes.cu says how a line of each length is cut. */
#define FOR_EACH_LINE_LENGTH(X)                                                                                        \
    X(256, 512, 0.559, 0.443, 1.83, 0.184)                                                                             \
    X(512, 1024, 1.48, 1.37, 0.426, 0.39)                                                                              \
    X(768, 1536, 0.629, 2.22, 0.292, 0.676)                                                                            \
    X(1024, 2048, 2.1, 2.16, 0, 0.874)                                                                                 \
    X(1280, 2560, 0, 7.32, 1.38, 1.14)

/* A tile, and a spectrum, is stored as strips of columns this wide, so that the middle pass reads one run. */
enum { STRIP_BYTES = 64 };

C_LINKAGE int three_passes_shared_bytes(int rows, imdft_type precision);
C_LINKAGE cudaError_t launch_three_passes(const struct queue *on, const struct tile_batch *batch);

#endif
