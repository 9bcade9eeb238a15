#include "runners.h"

static void run_matrices(struct runner *runner) {
    const struct workload *workload = runner->workload;
    imdft_plan_kind kind = workload->options.kind;
    must((kind == IMDFT_C2R           ? imdft_idft_real
          : kind == IMDFT_C2C_INVERSE ? imdft_idft
                                      : imdft_dft)(workload->ctx, &runner->src, &runner->dst, &runner->options));
}

/* The batch takes the place of the rows at rank 1, and of the planes at rank 2. */
static bool describe(const struct workload *workload, const struct side *side, imdft_mat *mat) {
    int rank = workload->options.rank, rows = rank == 1 ? BATCH : 2, planes = rank == 2 ? BATCH : 1;
    size_t element = imdft_type_size(side->type);
    *mat = (imdft_mat){.data = side->data,
                       .step = (size_t)side->stride[rows] * element,
                       .plane_step = side->size[planes] > 1 ? (size_t)side->stride[planes] * element : 0,
                       .rows = (int)side->size[rows],
                       .cols = (int)side->size[LAST],
                       .planes = (int)side->size[planes],
                       .type = side->type,
                       .device = imdft_ctx_device(workload->ctx)};
    return side->stride[LAST] == 1 && side->stride[rows] >= mat->cols &&
           (mat->planes == 1 || mat->plane_step >= mat->step * (size_t)mat->rows);
}

struct runner matrix_runner(const struct workload *workload) {
    static const imdft_axes axes_of_rank[] = {IMDFT_AXES_ROWS, IMDFT_AXES_2D, IMDFT_AXES_3D};
    const imdft_plan_options *options = &workload->options;
    struct runner runner = {.workload = workload};
    runner.options = (imdft_dft_options){.axes = axes_of_rank[options->rank - 1],
                                         .cols = (int)options->size[options->rank - 1],
                                         .overwrite_src = options->overwrite_src};
    bool halves_rows = options->rank == 2 && options->size[1] == 1;
    if ((options->rank < 3 || options->batch == 1) && !halves_rows && describe(workload, &workload->src, &runner.src) &&
        describe(workload, &workload->dst, &runner.dst))
        runner.run = run_matrices;
    return runner;
}

static void run_plan(struct runner *runner) {
    must(imdft_plan_run(runner->plan, runner->workload->src.data, runner->workload->dst.data));
}

static void destroy_plan(struct runner *runner) {
    imdft_plan_destroy(runner->plan);
}

struct runner plan_runner(const struct workload *workload) {
    struct runner runner = {run_plan, destroy_plan, .workload = workload};
    must(imdft_plan_create(workload->ctx, &workload->options, &runner.plan));
    return runner;
}

#ifndef HAS_CUFFT
struct runner bare_cufft_runner(const struct workload *workload) {
    return (struct runner){.workload = workload};
}
#endif
