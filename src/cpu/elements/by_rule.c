/* Element jobs, one element at a time, by the rules that both back ends share. */
#include "core/rules/rules.h"
#include "cpu/elements/elements.h"

enum { ELEMENTS_PER_ITEM = 1 << 14 };
static const double CYCLES_PER_ELEMENT = 12;

SHARED_INLINE void advance(const struct grid *grid, struct place *place) {
#pragma GCC unroll 4
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        if (++place->at[axis] < grid->size[axis])
            return;
        place->at[axis] = 0;
    }
}

/* The job is copied so that the compiler knows that stores leave it alone. */
#define DEFINE_LOOP(name, precision)                                                                                   \
    static void loop_##name##_##precision(const void *task, int64_t item, int worker) {                                \
        (void)worker;                                                                                                  \
        const struct element_job job = *(const struct element_job *)task;                                              \
        struct place place = place_of(&job.dst, item * ELEMENTS_PER_ITEM);                                             \
        int64_t count = min64(ELEMENTS_PER_ITEM, grid_count(&job.dst) - item * ELEMENTS_PER_ITEM);                     \
        for (int64_t i = 0; i < count; i++, advance(&job.dst, &place))                                                 \
            store_##precision(&job.dst, place, rule_##name##_##precision(&job, place));                                \
    }
#define DEFINE_LOOPS(name) DEFINE_LOOP(name, f32) DEFINE_LOOP(name, f64)
FOR_EACH_RULE(DEFINE_LOOPS)

#define LIST_LOOPS(name) {loop_##name##_f32, loop_##name##_f64},
static void (*const loops[][2])(const void *task, int64_t item, int worker) = {FOR_EACH_RULE(LIST_LOOPS)};

void run_by_rule(imdft_ctx *ctx, const struct element_job *job) {
    int64_t count = grid_count(&job->dst);
    struct pool_job work = {
        .run = loops[job->rule][job->in_double], .task = job, .items = ceil_div(count, ELEMENTS_PER_ITEM)};
    work.workers = pool_workers_for(ctx, CYCLES_PER_ELEMENT * (double)count, work.items);
    pool_run(ctx, &work);
}
