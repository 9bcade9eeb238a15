/* One launch: a block loads a tile, transforms it, multiplies, transforms back and stores. F32 only. */
#ifndef IMDFT_CUDA_CORRELATE_FUSED_TILES_H
#define IMDFT_CUDA_CORRELATE_FUSED_TILES_H

#include "correlate/tiling.h"

/* X(rows, cols, costs...), as in fused_tiles.c's struct fused_size. */
#define FOR_EACH_FUSED_TILE(X)                                                                                         \
    X(32, 64, 2.94, 2.43, 0.149, 0.237, 0.537)                                                                         \
    X(64, 64, 3.68, 2.53, 0.142, 0.454, 1.85)                                                                          \
    X(64, 128, 2.9, 2.7, 0.899, 0.299, 1.84)                                                                           \
    X(128, 128, 2.2, 4.11, 1.69, 0.161, 2.34)                                                                          \
    X(128, 256, 4.05, 0.151, 8.26, 0.084, 2.59)                                                                        \
    X(256, 128, 2.61, 0.193, 9.23, 0, 2.47)

/* A thread holds 32 complex points. Its row of shared memory has two more, to keep rows in different banks. */
enum { FUSED_POINTS = 32, FUSED_SHARED_ROW = FUSED_POINTS + 2 };

/* On one multiprocessor, at 128 registers a thread. */
enum { FUSED_RESIDENT_WARPS = 16 };

SHARED_INLINE int fused_tile_shared_bytes(int rows, int cols) {
    return rows * cols / FUSED_POINTS * FUSED_SHARED_ROW * (int)sizeof(float);
}

SHARED_INLINE int fused_tiles_in_a_wave(const struct queue *device, int rows, int cols) {
    enum { SAMPLES_A_WARP = 32 * 2 * FUSED_POINTS };
    return device->multiprocessors * FUSED_RESIDENT_WARPS / (rows * cols / SAMPLES_A_WARP);
}

C_LINKAGE cudaError_t launch_fused_tiles(const struct queue *on, const struct tile_batch *batch);

#endif
