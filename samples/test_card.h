/* A picture for the samples to spoil and restore, and a measure of how well they did. */
#ifndef IMDFT_SAMPLES_TEST_CARD_H
#define IMDFT_SAMPLES_TEST_CARD_H

#include "sample.h"
#include <math.h>

static inline float *row_of(const imdft_mat *image, int row) {
    return (float *)((char *)image->data + (size_t)row * image->step);
}

/* Rings on a slope, in a host F32 matrix. */
static inline void draw_test_card(imdft_mat *image, int rows, int cols) {
    must(imdft_mat_create(NULL, image, rows, cols, IMDFT_F32, 1));
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++) {
            int ring = (int)(hypot(y - 0.4 * rows, x - 0.45 * cols) / 23);
            row_of(image, y)[x] = (float)(60 + 80 * (ring % 2) + 50.0 * x / cols);
        }
}

/* The root mean square of a - b. Only the last step leaves the device. */
static inline double rms_difference(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b) {
    double total = 0;
    imdft_mat squares = {0}, sum = {.data = &total, .rows = 1, .cols = 1, .type = IMDFT_F64};
    must(imdft_subtract(ctx, a, b, &squares, NULL));
    must(imdft_multiply(ctx, &squares, &squares, &squares, NULL));
    must(imdft_sum(ctx, &squares, &sum));
    imdft_mat_release(&squares);
    return sqrt(total / a->rows / a->cols);
}

static inline void save_as_bytes(imdft_ctx *ctx, const char *path, const imdft_mat *image) {
    imdft_mat bytes = {0};
    must(imdft_convert(ctx, image, &bytes, IMDFT_U8, 1, 0));
    must(imdft_write(path, &bytes, NULL));
    imdft_mat_release(&bytes);
}

#endif
