/* Inputs for the faults that users of other libraries have reported. The expected figures are numpy's and SciPy's. */
#ifndef IMDFT_TESTS_PATTERNS_H
#define IMDFT_TESTS_PATTERNS_H

#include "reference/reference.h"
#include "support/support.h"

/* (7y^2 + 3x^2 + 5xy + y + 2x + 1) mod 17. A complex one has that turned by 180 degrees as its imaginary part. */
static inline struct values residues(int rows, int cols, imdft_type type) {
    struct values values = values_zero(image_shape(rows, cols, type));
    FOR_EACH_POSITION(at, values.shape) {
        int64_t y = at.row, x = at.col;
        double residue = (double)((7 * y * y + 3 * x * x + 5 * x * y + y + 2 * x + 1) % 17);
        *values_at(values, at) = residue;
        if (type_is_complex(type))
            values_pixel(values, rows - 1 - at.row, cols - 1 - at.col)[1] = residue;
    }
    return values;
}

/* 1, 2, 3 and so on, row by row. */
static inline struct values counting(int rows, int cols) {
    struct values values = values_zero(image_shape(rows, cols, IMDFT_F32));
    for (int i = 0; i < rows * cols; i++)
        values.data[i] = i + 1;
    return values;
}

static inline struct values ones(int rows, int cols) {
    return values_constant(image_shape(rows, cols, IMDFT_F32), 1);
}

/* One F32 row. */
#define ROW(...) values_from(image_shape(1, COUNT_OF(((double[]){__VA_ARGS__})), IMDFT_F32), (double[]){__VA_ARGS__})

static inline void expect_pixel(struct values values, int row, int col, double complex wanted, double tolerance) {
    double complex got = values_get(values, (struct position){.row = row, .col = col});
    EXPECT(cabs(got - wanted) <= tolerance, "at %d,%d: got %.9g%+.9gi, expected %.9g%+.9gi", row, col, creal(got),
           cimag(got), creal(wanted), cimag(wanted));
}

#endif
