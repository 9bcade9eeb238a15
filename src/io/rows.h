/* Copying host matrices without a context. */
#ifndef IMDFT_IO_ROWS_H
#define IMDFT_IO_ROWS_H

#include "core/mat.h"
#include <string.h>

/* Between checked matrices of one shape that do not overlap. */
static inline void copy_rows(const imdft_mat *src, const imdft_mat *dst) {
    for (int64_t row = 0; row < mat_row_count(src); row++)
        memcpy(mat_row(dst, row), mat_row(src, row), mat_row_bytes(src));
}

#endif
