#include "transform/hermitian.h"

#include "core/elements.h"
#include "core/store.h"
#include "state.h"
#include "transform/cufft_plan.h"
#include <string.h>

/* Beside a larger transform one more launch does not show. */
enum { LARGEST_TESTED_BYTES = 32 << 20, TEST_OVERHEAD_BYTES = 1 << 20 };

static struct grid ends_of(const struct transform *problem) {
    int halved = problem->halved_axis;
    struct grid ends = problem->src;
    ends.size[halved] = problem->size[halved] % 2 == 0 ? 2 : 1;
    ends.stride[halved] *= problem->size[halved] / 2;
    return ends;
}

static size_t extent_of(const struct grid *grid) {
    int64_t bytes = type_bytes(grid->type);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        bytes += (grid->size[axis] - 1) * grid->stride[axis];
    return (size_t)bytes;
}

static imdft_status move_to_zeros(imdft_ctx *ctx, struct grid *grid) {
    void *block;
    TRY(scratch_take(ctx, extent_of(grid), &block));
    grid->data = block;
    return cuda_status(cudaMemsetAsync(block, 0, extent_of(grid), queue_of(ctx)->stream), "clearing scratch");
}

static imdft_status find_range(imdft_ctx *ctx, const struct grid *values, double range[2]) {
    struct grid found;
    TRY(scratch_take_grid(ctx, (const int64_t[]){1, 1, 2, 1}, IMDFT_F64, &found));
    int64_t count = (int64_t)extent_of(values) / type_bytes(values->type);
    for (int i = 0; i < 2; i++)
        TRY(ctx->backend->reduce(
            ctx, &(struct reduction){i == 0 ? REDUCE_MINIMUM : REDUCE_MAXIMUM,
                                     grid_dense(values->data, (const int64_t[]){1, 1, count, 1}, values->type),
                                     grid_slice(found, AXIS_COL, i, 1),
                                     {0}}));
    TRY(cuda_status(
        cudaMemcpyAsync(range, found.data, 2 * sizeof *range, cudaMemcpyDeviceToHost, queue_of(ctx)->stream),
        "a copy"));
    return context_wait(ctx);
}

/* Most plans drop the imaginary parts of the ends, as numpy does, and which ones is not documented. A spectrum
 * with nothing else, on every line, shows it: its inverse must be zero. */
static imdft_status test_plan(imdft_ctx *ctx, struct cufft_plan *plan, struct transform test) {
    static const double IMAGINARY_PARTS[] = {1, 0.4}, ROUNDING = 1e-4;
    TRY(move_to_zeros(ctx, &test.src));
    TRY(move_to_zeros(ctx, &test.dst));
    struct grid ends = ends_of(&test);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (has_axis(test.axes, axis) && axis != test.halved_axis)
            ends.size[axis] = 1;
    for (int end = 0; end < (test.size[test.halved_axis] % 2 == 0 ? 2 : 1); end++)
        TRY(elements_run(ctx, (struct element_job){RULE_fill, .dst = grid_slice(ends, test.halved_axis, end, 1),
                                                   .with.fill.im = IMAGINARY_PARTS[end]}));
    double range[2];
    TRY(run_cufft_plan(ctx, plan, IMDFT_C2R, test.src.data, test.dst.data));
    TRY(find_range(ctx, &test.dst, range));
    plan->symmetry = range[0] > -ROUNDING && range[1] < ROUNDING ? SYMMETRY_NOT_NEEDED : SYMMETRY_NEEDED;
    return IMDFT_OK;
}

imdft_status make_hermitian_for(imdft_ctx *ctx, struct cufft_plan *plan, const struct transform *problem) {
    size_t bytes = extent_of(&problem->src) + extent_of(&problem->dst);
    if (plan->symmetry == SYMMETRY_UNTESTED && !ctx->capturing && bytes <= 2 * (size_t)LARGEST_TESTED_BYTES &&
        bytes + plan->work_bytes + TEST_OVERHEAD_BYTES <= store_room(ctx)) {
        int mark = scratch_mark(ctx);
        TRY(test_plan(ctx, plan, *problem));
        scratch_unwind(ctx, mark);
    }
    if (plan->symmetry == SYMMETRY_NOT_NEEDED)
        return IMDFT_OK;
    plan->symmetry = SYMMETRY_NEEDED;
    struct grid ends = ends_of(problem);
    struct spectrum_form form = {.axes = problem->axes & ~(1U << problem->halved_axis)};
    memcpy(form.size, problem->size, sizeof form.size);
    return cuda_status(launch_make_hermitian(queue_of(ctx), &ends, &form), "symmetrising a spectrum");
}
