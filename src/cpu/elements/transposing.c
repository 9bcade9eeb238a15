#include "cpu/elements/elements.h"

enum { ROWS = AXIS_COUNT - 2, COLS = AXIS_COUNT - 1 };
static const double CYCLES_PER_ELEMENT = 2;

struct transposing {
    const struct vector_loops *loops; /* whose reals have the size of the elements */
    struct boxes boxes;
};

static void transpose_box(const void *task, int64_t item, int worker) {
    (void)worker;
    const struct transposing *transposing = task;
    const struct element_job box = box_job(&transposing->boxes, 1, item);
    const int64_t *size = box.dst.size;
    for (int64_t i = 0; i < size[0] * size[1]; i++) {
        struct place place = {{i / size[1], i % size[1], 0, 0}};
        transposing->loops->transfers->transpose(grid_at(&box.in[0], place), box.in[0].stride[COLS],
                                                 grid_at(&box.dst, place), box.dst.stride[ROWS], size[ROWS],
                                                 size[COLS]);
    }
}

bool run_as_transpose(imdft_ctx *ctx, const struct element_job *job) {
    int64_t bytes = type_bytes(job->dst.type);
    if (job->rule != RULE_convert || job->with.convert.scale != 1 || job->with.convert.offset != 0 ||
        job->in[0].type != job->dst.type || (bytes != sizeof(float) && bytes != sizeof(double)))
        return false;
    struct transposing transposing = {loops_for(ctx, bytes == sizeof(float) ? IMDFT_F32 : IMDFT_F64),
                                      cut_into_boxes(job, 1)};
    const struct element_job *simple = &transposing.boxes.job;
    if (simple->dst.stride[COLS] != bytes || simple->in[0].stride[ROWS] != bytes || simple->dst.size[ROWS] == 1)
        return false;
    struct pool_job work = {.run = transpose_box, .task = &transposing, .items = grid_count(&transposing.boxes.layout)};
    work.workers = pool_workers_for(ctx, CYCLES_PER_ELEMENT * (double)grid_count(&job->dst), work.items);
    pool_run(ctx, &work);
    return true;
}
