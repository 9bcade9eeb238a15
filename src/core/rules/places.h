/* Neighbouring places, and reading grids that are known to be F64. */
#ifndef IMDFT_CORE_RULES_PLACES_H
#define IMDFT_CORE_RULES_PLACES_H

#include "core/grid.h"

/* The same plane and channel. */
SHARED_INLINE struct place place_at(struct place place, int64_t row, int64_t col) {
    place.at[AXIS_ROW] = row;
    place.at[AXIS_COL] = col;
    return place;
}

SHARED_INLINE struct place place_with(struct place place, int axis, int64_t index) {
    if (axis == AXIS_ROW) /* constant subscripts keep a place in registers */
        place.at[AXIS_ROW] = index;
    else if (axis == AXIS_COL)
        place.at[AXIS_COL] = index;
    else
        place.at[AXIS_CHANNEL] = index;
    return place;
}

/* `axis` is AXIS_ROW or AXIS_COL. */
SHARED_INLINE int64_t place_along(struct place place, int axis) {
    return axis == AXIS_ROW ? place.at[AXIS_ROW] : place.at[AXIS_COL];
}

SHARED_INLINE int64_t clamp_index(int64_t index, int64_t length) {
    return max64(0, min64(index, length - 1));
}

SHARED_INLINE double f64_at(const struct grid *grid, struct place place) {
    return *(const double *)grid_at(grid, place);
}

/* From a 1x1 grid, such as a sum, the value for this place's plane and channel. */
SHARED_INLINE double scalar_for(const struct grid *grid, struct place place) {
    return f64_at(grid, place_at(place, 0, 0));
}

#endif
