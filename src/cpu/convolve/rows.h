/* Rows of the source, the kernel and the result, as reals of the working precision. */
#ifndef IMDFT_CPU_CONVOLVE_ROWS_H
#define IMDFT_CPU_CONVOLVE_ROWS_H

#include "cpu/convolve/algorithm.h"

/* Some columns of one plane, in one channel or in all of them, interleaved. */
struct band {
    const struct correlation *problem;
    const struct vector_loops *loops;
    int64_t plane, channel, channels;
    int64_t first_col, cols; /* of the result */
};

/* Bands are numbered by column, then channel, then plane. */
int64_t count_bands(const struct correlation *problem, int64_t cols, int64_t channels);
struct band band_at(const struct correlation *problem, const struct vector_loops *loops, int64_t cols, int64_t channels,
                    int64_t index);

/* The reals in a row of the band's source, which is wider than its result by the kernel less one. */
static inline int64_t band_source_reals(const struct band *band) {
    return (band->cols + kernel_cols(band->problem) - 1) * band->channels;
}

/* Rows count from the first that the result reads. In place gives NULL unless the row is ready where it lies. */
char *source_row_in_place(const struct band *band, int64_t row);
void read_source_row(const struct band *band, int64_t row, char *reals);

char *result_row_in_place(const struct band *band, int64_t row);
void write_result_row(const struct band *band, int64_t row, const char *reals);

/* Of the kernel for the band's plane and first channel. */
void read_kernel_row(const struct band *band, int64_t row, char *reals);

#endif
