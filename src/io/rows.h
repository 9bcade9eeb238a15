/* The rows of checked host matrices. */
#ifndef IMDFT_IO_ROWS_H
#define IMDFT_IO_ROWS_H

#include "core/mat.h"
#include <string.h>

static inline uint8_t *row_of(const imdft_mat *mat, int plane, int row) {
    return (uint8_t *)mat->data + (size_t)plane * mat->plane_step + (size_t)row * mat->step;
}

/* Between matrices of one shape that do not overlap. */
static inline void copy_rows(const imdft_mat *src, const imdft_mat *dst) {
    for (int plane = 0; plane < src->planes; plane++)
        for (int row = 0; row < src->rows; row++)
            memcpy(row_of(dst, plane, row), row_of(src, plane, row), mat_row_bytes(src));
}

#endif
