/* A grid is how back ends see memory: four axes with any byte strides. Flips (negative strides), transposes,
 * single channels and broadcasts (stride 0) are all grids over the same bytes. */
#ifndef IMDFT_CORE_GRID_H
#define IMDFT_CORE_GRID_H

#include "core/types.h"

enum { AXIS_PLANE, AXIS_ROW, AXIS_COL, AXIS_CHANNEL, AXIS_COUNT };

/* data and strides are multiples of the element's size. */
struct grid {
    char *data;
    int64_t size[AXIS_COUNT];
    int64_t stride[AXIS_COUNT];
    imdft_type type;
};

struct place {
    int64_t at[AXIS_COUNT];
};

SHARED_INLINE char *grid_at(const struct grid *grid, struct place place) {
    return grid->data + place.at[AXIS_PLANE] * grid->stride[AXIS_PLANE] + place.at[AXIS_ROW] * grid->stride[AXIS_ROW] +
           place.at[AXIS_COL] * grid->stride[AXIS_COL] + place.at[AXIS_CHANNEL] * grid->stride[AXIS_CHANNEL];
}

SHARED_INLINE int64_t grid_count(const struct grid *grid) {
    return grid->size[AXIS_PLANE] * grid->size[AXIS_ROW] * grid->size[AXIS_COL] * grid->size[AXIS_CHANNEL];
}

/* `mat` has been through mat_check. */
struct grid grid_of_mat(const imdft_mat *mat);

/* Interleaved and without gaps, like a continuous matrix. */
struct grid grid_dense(void *data, const int64_t size[AXIS_COUNT], imdft_type type);

struct grid grid_slice(struct grid grid, int axis, int64_t first, int64_t count);
struct grid grid_flip(struct grid grid, int axis);
struct grid grid_transpose(struct grid grid);

/* Repeats each axis of length 1 up to `size`. */
struct grid grid_broadcast(struct grid grid, const int64_t size[AXIS_COUNT]);

/* Whether each element of `a` lies where the same element of `b` does. */
bool grids_coincide(const struct grid *a, const struct grid *b);

/* False only if they share no byte. */
bool grids_may_overlap(const struct grid *a, const struct grid *b);

#endif
