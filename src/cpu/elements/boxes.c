#include "cpu/elements/elements.h"
#include <stdlib.h>

enum { ELEMENTS_PER_BOX = 1 << 14, SHORTEST_GOOD_RUN = 16, TURNED_RUN = 64, LAST = AXIS_COUNT - 1 };

/* 0 is dst, and the inputs follow. */
static struct grid *grid_of(struct element_job *job, int index) {
    return index == 0 ? &job->dst : &job->in[index - 1];
}

static void swap(int64_t *values, int a, int b) {
    int64_t kept = values[a];
    values[a] = values[b];
    values[b] = kept;
}

/* Swaps an axis with the one after it. */
static void move_inwards(struct element_job *job, int inputs, int axis) {
    for (int i = 0; i <= inputs; i++) {
        swap(grid_of(job, i)->size, axis, axis + 1);
        swap(grid_of(job, i)->stride, axis, axis + 1);
    }
}

/* Joins an axis into the one after it, if it only continues that in every grid. */
static void join(struct element_job *job, int inputs, int axis) {
    for (int i = 0; i <= inputs; i++)
        if (grid_of(job, i)->stride[axis] != grid_of(job, i)->stride[axis + 1] * job->dst.size[axis + 1])
            return;
    job->dst.size[axis + 1] *= job->dst.size[axis];
    job->dst.size[axis] = 1;
}

static void simplify_axes(struct element_job *job, int inputs) {
    const int64_t *size = job->dst.size;
    for (int round = 0; round < AXIS_COUNT; round++)
        for (int axis = 0; axis < LAST; axis++)
            if (size[axis + 1] == 1)
                move_inwards(job, inputs, axis);
            else if (size[axis] > 1)
                join(job, inputs, axis);
    /* A few channels make a poor run. */
    if (size[LAST] < SHORTEST_GOOD_RUN && size[LAST - 1] > size[LAST])
        move_inwards(job, inputs, LAST - 1);
}

/* Whether some input's runs cross its rows, as in a transpose. */
static bool is_turned(const struct element_job *job, int inputs) {
    for (int i = 0; i < inputs; i++)
        if (llabs(job->in[i].stride[LAST]) > CACHE_LINE)
            return true;
    return false;
}

struct boxes cut_into_boxes(const struct element_job *job, int inputs) {
    struct boxes boxes = {.job = *job};
    simplify_axes(&boxes.job, inputs);
    const int64_t *size = boxes.job.dst.size;
    int64_t room = ELEMENTS_PER_BOX;
    for (int axis = LAST; axis >= 0; axis--) {
        boxes.extent[axis] = min64(size[axis], axis == LAST && is_turned(&boxes.job, inputs) ? TURNED_RUN : room);
        boxes.layout.size[axis] = ceil_div(size[axis], boxes.extent[axis]);
        room /= boxes.extent[axis];
    }
    return boxes;
}

struct element_job box_job(const struct boxes *boxes, int inputs, int64_t index) {
    struct element_job job = boxes->job;
    struct place corner = place_of(&boxes->layout, index);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        corner.at[axis] *= boxes->extent[axis];
        job.dst.size[axis] = min64(boxes->extent[axis], job.dst.size[axis] - corner.at[axis]);
    }
    for (int i = 0; i <= inputs; i++)
        grid_of(&job, i)->data = grid_at(grid_of(&job, i), corner);
    return job;
}
