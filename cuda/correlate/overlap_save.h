/* What the algorithms share on the host: cutting tiles, fitting them in memory, and the kernel's spectra. */
#ifndef IMDFT_CUDA_CORRELATE_OVERLAP_SAVE_H
#define IMDFT_CUDA_CORRELATE_OVERLAP_SAVE_H

#include "correlate/choice.h"

/* Evenly sized tiles that give at most so many results. False if there would be none or too many. */
bool cut_tiles(const struct grid *dst, int64_t most_rows, int64_t most_cols, int64_t channels, struct tiling *tiling);

/* Fills in the tiling and bytes of `choice` for FFT tiles of this size, or gives false. */
bool plan_fft_tiles(const struct contest *contest, int64_t rows, int64_t cols, struct choice *choice);

/* Adds a work area that fits the room, in which each tile takes `copies` times its size. */
bool plan_work_area(const struct contest *contest, int copies, struct choice *choice);

int64_t tile_bytes(const struct correlation *problem, const struct tiling *tiling);

/* How many of the kernel's spectra each call has to make. One takes this share of a tile's time. */
#define SHARE_OF_A_SPECTRUM 0.6
int64_t spectra_per_call(const struct correlation *problem);

imdft_status run_tiles(imdft_ctx *ctx, const struct correlation *problem, const struct choice *choice);

#endif
