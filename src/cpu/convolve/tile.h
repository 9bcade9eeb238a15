/* Overlap-save on one tile, which slides down a band.
 *
 * A tile is a ring of blocks. A block has as many rows as a vector has lanes, and holds their twisted spectra in one
 * strip for each channel. Filtering the columns turns the upper blocks into results and leaves the lower ones, which
 * the next tile starts with. */
#ifndef IMDFT_CPU_CONVOLVE_TILE_H
#define IMDFT_CPU_CONVOLVE_TILE_H

#include "cpu/convolve/rows.h"

struct tile_shape {
    const struct vector_loops *loops;
    int64_t rows, cols, channels;
    int64_t result_rows, result_cols;
    int64_t strip_bytes, spectrum_bytes, plan_bytes;
    int64_t pointers, blocks, column, staging, staging_pitch, share_bytes; /* the layout of a worker's share */
};

/* `rows` is a multiple of the lanes, and `cols` of twice the lanes. */
struct tile_shape tile_shape_for(const struct correlation *problem, const struct vector_loops *loops, int64_t rows,
                                 int64_t cols, int64_t channels);

struct tile_plan {
    struct fft along_rows, along_cols;
    const int32_t *slots, *kernel_slots;
};

imdft_status tile_plan_find(imdft_ctx *ctx, const struct tile_shape *shape, const struct tile_plan **plan);

struct tile {
    const struct tile_shape *shape;
    const struct tile_plan *plan;
    struct band band;
    char *memory; /* a worker's share */
    struct lookahead *lookahead;
};

/* Of the kernel for the band's plane and first channel. */
void tile_make_spectrum(const struct tile *tile, char *spectrum);

/* Makes `count` tiles of the band's result from `first_row` down. `spectrum_step` lies between the channels' spectra.
 */
void tile_slide(const struct tile *tile, const char *spectrum, int64_t spectrum_step, int64_t first_row, int64_t count);

#endif
