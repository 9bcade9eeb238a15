/* The least-squares fit that refines a shift: b(place + shift) = offset + gain a + u da/drow + v da/dcol. */
#ifndef IMDFT_CORE_RULES_SHIFT_FIT_H
#define IMDFT_CORE_RULES_SHIFT_FIT_H

#include "core/rules/places.h"
#include <math.h>

/* The columns of a shift's F64 grid. Once SETTLED is set, later steps cost next to nothing. */
enum { SHIFT_ROWS, SHIFT_COLS, SHIFT_PEAK, SHIFT_SETTLED, SHIFT_FIELDS };

/* The channels of the fit's F64 grid: the terms, then what they are fitted to. */
enum { FIT_ONE, FIT_A, FIT_DOWN, FIT_ACROSS, FIT_B, FIT_CHANNELS, FIT_TERMS = FIT_B };

/* Each term is multiplied by itself and by every later channel, and summed over bands of this many rows. */
enum { FIT_PRODUCTS = FIT_CHANNELS * (FIT_CHANNELS + 1) / 2 - 1, FIT_BAND = 32 };

SHARED_INLINE double shift_field(const struct grid *shift, struct place place, int field) {
    return f64_at(shift, place_with(place_at(place, 0, field), AXIS_CHANNEL, 0));
}

/* The pixels at each end of an axis that blur and interpolation make up from the border; a short axis spares none. */
SHARED_INLINE int64_t unreliable_edge(int64_t length) {
    return min64(4, length / 8);
}

/* Of the reliable parts of two axes, at a whole shift. */
SHARED_INLINE int64_t overlap_length(int64_t length, int64_t shift) {
    return length - 2 * unreliable_edge(length) - max64(shift, -shift);
}

struct span {
    int64_t first, end;
};

/* The pixels of a that are reliable in both images. */
SHARED_INLINE struct span overlap_span(int64_t length, double shift) {
    int64_t edge = unreliable_edge(length);
    struct span span = {edge + max64(0, (int64_t)ceil(-shift)), length - edge - max64(0, (int64_t)ceil(shift))};
    return span;
}

/* Catmull-Rom, for the pixels at -1, 0, 1 and 2. */
SHARED_INLINE void cubic_weights(double t, double weights[4]) {
    weights[0] = -0.5 * t * (1 - t) * (1 - t);
    weights[1] = 1 + t * t * (1.5 * t - 2.5);
    weights[3] = -0.5 * t * t * (1 - t);
    weights[2] = 1 - weights[0] - weights[1] - weights[3];
}

SHARED_INLINE double interpolate(const struct grid *image, struct place place, double down, double across) {
    double whole_down = floor(down), whole_across = floor(across);
    double row_weights[4], col_weights[4];
    cubic_weights(down - whole_down, row_weights);
    cubic_weights(across - whole_across, col_weights);
    int64_t top = place.at[AXIS_ROW] + (int64_t)whole_down - 1, left = place.at[AXIS_COL] + (int64_t)whole_across - 1;
    int64_t offsets[4];
    for (int j = 0; j < 4; j++)
        offsets[j] = clamp_index(left + j, image->size[AXIS_COL]) * image->stride[AXIS_COL];
    double value = 0;
    for (int i = 0; i < 4; i++) {
        const char *row = grid_at(image, place_at(place, clamp_index(top + i, image->size[AXIS_ROW]), 0));
        double along = 0;
        for (int j = 0; j < 4; j++)
            along += col_weights[j] * *(const double *)(row + offsets[j]);
        value += row_weights[i] * along;
    }
    return value;
}

/* Solves the normal equations. A term that the earlier ones explain, as along stripes, gets the coefficient 0. */
SHARED_INLINE void solve_fit(const struct grid *sums, struct place place, double coefficients[FIT_TERMS]) {
    double system[FIT_TERMS][FIT_CHANNELS], negligible[FIT_TERMS];
    int product = 0;
    for (int i = 0; i < FIT_TERMS; i++) {
        for (int j = i; j < FIT_CHANNELS; j++)
            system[i][j] = scalar_for(sums, place_with(place, AXIS_CHANNEL, product++));
        negligible[i] = 1e-12 * system[i][i];
    }
    negligible[FIT_DOWN] = negligible[FIT_ACROSS] =
        1e-6 * (system[FIT_DOWN][FIT_DOWN] + system[FIT_ACROSS][FIT_ACROSS]);
    for (int pivot = 0; pivot < FIT_TERMS; pivot++)
        for (int i = pivot + 1; i < FIT_TERMS && system[pivot][pivot] > negligible[pivot]; i++)
            for (int j = i; j < FIT_CHANNELS; j++)
                system[i][j] -= system[pivot][i] / system[pivot][pivot] * system[pivot][j];
    for (int i = FIT_TERMS - 1; i >= 0; i--) {
        double rest = system[i][FIT_B];
        for (int j = i + 1; j < FIT_TERMS; j++)
            rest -= system[i][j] * coefficients[j];
        coefficients[i] = system[i][i] > negligible[i] ? rest / system[i][i] : 0;
    }
}

#endif
