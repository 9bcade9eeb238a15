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
    int64_t source_cols;     /* wider by the kernel less one, or more */
};

/* Bands are numbered by column, then channel, then plane. */
int64_t count_bands(const struct correlation *problem, int64_t cols, int64_t channels);
struct band band_at(const struct correlation *problem, const struct vector_loops *loops, int64_t cols, int64_t channels,
                    int64_t index);

static inline int64_t band_source_reals(const struct band *band) {
    return band->source_cols * band->channels;
}

/* Rows count from the first that the result reads. In place gives NULL unless the rows are ready where they lie. */
char *source_rows_in_place(const struct band *band, int64_t row, int64_t count);
void read_source_row(const struct band *band, int64_t row, char *reals);

char *result_row_in_place(const struct band *band, int64_t row);
void write_result_row(const struct band *band, int64_t row, const char *reals);

/* For as many of these rows of the source and the result as lie inside them. */
struct lookahead look_ahead(const struct band *band, int64_t source_row, int64_t result_row, int64_t count);

/* Of the kernel for the band's plane and first channel. */
void read_kernel_row(const struct band *band, int64_t row, char *reals);

#endif
