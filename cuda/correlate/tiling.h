/* Overlap-save tiles, as every algorithm cuts them.
 *
 * The FFT algorithms fold a real tile of 2W columns into W complex ones, its right half as the imaginary part,
 * and weight column x by exp(2 pi i x / 4W). A cyclic product of such tiles is the real tile's negacyclic one,
 * which overlap-save does not mind: the wrapped columns are dropped anyway. So one complex transform serves a
 * tile twice as wide, with no real-transform step and no second signal to be spoiled by. */
#ifndef IMDFT_CUDA_CORRELATE_TILING_H
#define IMDFT_CUDA_CORRELATE_TILING_H

#include "core/problems.h"
#include "queue.h"

struct tiling {
    int rows, cols;               /* of a tile, in real samples */
    int result_rows, result_cols; /* what each gives */
    int channels, across, down;   /* tiles are numbered in this order, then by plane */
    int64_t count;
    int skew; /* how far the seams lie to the left of even steps; the first tile is narrower */
};

/* Some of a problem's tiles. Spectra lie one after another, by the kernel's plane and then its channel. */
struct tile_batch {
    struct correlation problem;
    struct tiling tiling;
    int64_t first, count;
    void *spectra;
    void *work; /* `count` folded tiles, for the algorithms that need them */
    /* Then the problem's source is the kernel, and its conjugated and scaled spectra are the result. */
    bool makes_spectra;
};

struct tile {
    struct place origin; /* in dst */
    int result_rows, result_cols;
    int64_t spectrum;
};

/* A tiling has fewer than 2^31 tiles. */
SHARED_INLINE struct tile tile_at(const struct tile_batch *batch, unsigned index_in_batch) {
    const struct tiling *tiling = &batch->tiling;
    const struct grid *dst = &batch->problem.dst, *kernel = &batch->problem.kernel;
    unsigned index = (unsigned)batch->first + index_in_batch;
    unsigned position = index / (unsigned)tiling->channels, band = position / (unsigned)tiling->across;
    unsigned plane = band / (unsigned)tiling->down, channel = index - position * (unsigned)tiling->channels;
    int row = (int)(band - plane * (unsigned)tiling->down) * tiling->result_rows;
    int even_col = (int)(position - band * (unsigned)tiling->across) * tiling->result_cols - tiling->skew;
    int col = even_col > 0 ? even_col : 0;
    struct tile tile = {{{plane, row, col, channel}},
                        (int)min64(tiling->result_rows, dst->size[AXIS_ROW] - row),
                        (int)min64(tiling->result_cols - (col - even_col), dst->size[AXIS_COL] - col),
                        (kernel->size[AXIS_PLANE] > 1 ? plane * kernel->size[AXIS_CHANNEL] : 0) +
                            (kernel->size[AXIS_CHANNEL] > 1 ? channel : 0)};
    return tile;
}

SHARED_INLINE struct place place_moved(struct place place, int down, int right) {
    place.at[AXIS_ROW] += down;
    place.at[AXIS_COL] += right;
    return place;
}

#endif
