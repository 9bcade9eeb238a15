#include "core/grid.h"

#include <stdlib.h>

struct grid grid_of_mat(const imdft_mat *mat) {
    int64_t element = type_bytes(mat->type);
    return (struct grid){.data = mat->data,
                         .size = {mat->planes, mat->rows, mat->cols, mat->channels},
                         .stride = {(int64_t)mat->plane_step, (int64_t)mat->step, element * mat->channels, element},
                         .type = mat->type};
}

struct grid grid_dense(void *data, const int64_t size[AXIS_COUNT], imdft_type type) {
    struct grid grid = {.data = data, .type = type};
    int64_t stride = type_bytes(type);
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        grid.size[axis] = size[axis];
        grid.stride[axis] = stride;
        stride *= size[axis];
    }
    return grid;
}

struct grid grid_slice(struct grid grid, int axis, int64_t first, int64_t count) {
    grid.data += first * grid.stride[axis];
    grid.size[axis] = count;
    return grid;
}

struct grid grid_flip(struct grid grid, int axis) {
    grid.data += (grid.size[axis] - 1) * grid.stride[axis];
    grid.stride[axis] = -grid.stride[axis];
    return grid;
}

struct grid grid_transpose(struct grid grid) {
    struct grid result = grid;
    result.size[AXIS_ROW] = grid.size[AXIS_COL];
    result.size[AXIS_COL] = grid.size[AXIS_ROW];
    result.stride[AXIS_ROW] = grid.stride[AXIS_COL];
    result.stride[AXIS_COL] = grid.stride[AXIS_ROW];
    return result;
}

struct grid grid_broadcast(struct grid grid, const int64_t size[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (grid.size[axis] == 1 && size[axis] > 1) {
            grid.size[axis] = size[axis];
            grid.stride[axis] = 0;
        }
    return grid;
}

bool grids_coincide(const struct grid *a, const struct grid *b) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (a->size[axis] != b->size[axis] || (a->size[axis] > 1 && a->stride[axis] != b->stride[axis]))
            return false;
    return a->data == b->data && type_bytes(a->type) == type_bytes(b->type);
}

struct span {
    int64_t first, length;
};

/* The bytes that a grid covers. With a period, steps of whole periods are left out. */
static struct span span_of(const struct grid *grid, int64_t period) {
    struct span span = {(int64_t)(uintptr_t)grid->data, type_bytes(grid->type)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (period != 0 && grid->stride[axis] % period == 0)
            continue;
        int64_t reach = (grid->size[axis] - 1) * grid->stride[axis];
        span.first += min64(reach, 0);
        span.length += llabs(reach);
    }
    return span;
}

/* As with two views side by side in one parent. */
static bool apart_within_period(const struct grid *a, const struct grid *b, int64_t period) {
    struct span of_a = span_of(a, period), of_b = span_of(b, period);
    int64_t distance = ((of_b.first - of_a.first) % period + period) % period;
    return distance >= of_a.length && distance + of_b.length <= period;
}

bool grids_may_overlap(const struct grid *a, const struct grid *b) {
    struct span of_a = span_of(a, 0), of_b = span_of(b, 0);
    if (of_a.first + of_a.length <= of_b.first || of_b.first + of_b.length <= of_a.first)
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (a->stride[axis] != 0 && apart_within_period(a, b, llabs(a->stride[axis])))
            return false;
    return true;
}
