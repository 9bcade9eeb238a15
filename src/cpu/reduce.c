/* Sums and extremes. A signal is cut into parts by its size alone, and they are merged in order, so the result
 * does not depend on the threads. */
#include "core/rules/rules.h"
#include "cpu/cpu.h"

enum { MAX_PARTS = 64, ELEMENTS_PER_PART = 1 << 16, ELEMENTS_PER_SUBTOTAL = 1024 };
static const double CYCLES_PER_ELEMENT = 4;

struct partial {
    double value;
    int64_t index; /* of an extreme, row by row */
};

struct split_signal {
    const struct reduction *problem;
    int64_t signal, part_length;
    struct partial *partials;
};

static struct place place_of_signal(const struct reduction *problem, int64_t signal) {
    int64_t channels = problem->src.size[AXIS_CHANNEL];
    return (struct place){{signal / channels, 0, 0, signal % channels}};
}

static int64_t signal_length(const struct reduction *problem) {
    return problem->src.size[AXIS_ROW] * problem->src.size[AXIS_COL];
}

static struct partial nothing_yet(enum reduction_kind kind) {
    return (struct partial){kind == REDUCE_SUM ? 0 : NAN, 0};
}

SHARED_INLINE void merge(enum reduction_kind kind, struct partial *total, struct partial next) {
    if (kind == REDUCE_SUM)
        total->value += next.value;
    else if (!(kind == REDUCE_MINIMUM ? next.value >= total->value : next.value <= total->value) && !isnan(next.value))
        *total = next;
}

static struct partial reduce_range(const struct reduction *problem, int64_t signal, int64_t index, int64_t end) {
    const struct grid *src = &problem->src;
    struct partial total = nothing_yet(problem->kind);
    struct place place = place_of_signal(problem, signal);
    while (index < end) {
        place.at[AXIS_ROW] = index / src->size[AXIS_COL];
        place.at[AXIS_COL] = index % src->size[AXIS_COL];
        int64_t count = min64(min64(src->size[AXIS_COL] - place.at[AXIS_COL], end - index), ELEMENTS_PER_SUBTOTAL);
        const char *element = grid_at(src, place);
        struct partial subtotal = nothing_yet(problem->kind);
        for (int64_t i = 0; i < count; i++, index++, element += src->stride[AXIS_COL])
            merge(problem->kind, &subtotal, (struct partial){load_from_f64(element, src->type).re, index});
        merge(problem->kind, &total, subtotal);
    }
    return total;
}

static void deliver(const struct reduction *problem, int64_t signal, struct partial total) {
    struct place place = place_of_signal(problem, signal);
    *(double *)grid_at(&problem->value, place) = total.value;
    if (problem->kind == REDUCE_SUM || !problem->position.data)
        return;
    *(int32_t *)grid_at(&problem->position, place) = (int32_t)(total.index / problem->src.size[AXIS_COL]);
    place.at[AXIS_COL] = 1;
    *(int32_t *)grid_at(&problem->position, place) = (int32_t)(total.index % problem->src.size[AXIS_COL]);
}

static void reduce_whole_signal(const void *task, int64_t signal, int worker) {
    (void)worker;
    deliver(task, signal, reduce_range(task, signal, 0, signal_length(task)));
}

static void reduce_part(const void *task, int64_t part, int worker) {
    (void)worker;
    const struct split_signal *split = task;
    int64_t end = min64((part + 1) * split->part_length, signal_length(split->problem));
    split->partials[part] = reduce_range(split->problem, split->signal, part * split->part_length, end);
}

static void reduce_in_parts(imdft_ctx *ctx, const struct reduction *problem, int64_t signal) {
    int64_t length = signal_length(problem);
    struct partial partials[MAX_PARTS];
    struct split_signal split = {problem, signal, max64(ELEMENTS_PER_PART, ceil_div(length, MAX_PARTS)), partials};
    struct pool_job job = {.run = reduce_part, .task = &split, .items = ceil_div(length, split.part_length)};
    job.workers = pool_workers_for(ctx, CYCLES_PER_ELEMENT * (double)length, job.items);
    pool_run(ctx, &job);
    struct partial total = nothing_yet(problem->kind);
    for (int64_t part = 0; part < job.items; part++)
        merge(problem->kind, &total, partials[part]);
    deliver(problem, signal, total);
}

imdft_status cpu_reduce(imdft_ctx *ctx, const struct reduction *problem) {
    int64_t signals = problem->src.size[AXIS_PLANE] * problem->src.size[AXIS_CHANNEL];
    if (signal_length(problem) > ELEMENTS_PER_PART) {
        for (int64_t signal = 0; signal < signals; signal++)
            reduce_in_parts(ctx, problem, signal);
        return IMDFT_OK;
    }
    struct pool_job job = {.run = reduce_whole_signal, .task = problem, .items = signals};
    job.workers = pool_workers_for(ctx, CYCLES_PER_ELEMENT * (double)grid_count(&problem->src), signals);
    pool_run(ctx, &job);
    return IMDFT_OK;
}
