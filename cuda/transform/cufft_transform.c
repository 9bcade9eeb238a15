/* Any transform through cuFFT. A side that cuFFT cannot take as it lies goes through scratch. */
#include "core/elements.h"
#include "core/store.h"
#include "state.h"
#include "transform/cufft_plan.h"
#include "transform/hermitian.h"
#include "transform/transform.h"

/* The batch's axes, then the transformed ones; the last is the halved one. */
struct axis_order {
    int axes[AXIS_COUNT];
    int batch_rank;
};

static bool is_real(const struct transform *problem) {
    return problem->kind == IMDFT_R2C || problem->kind == IMDFT_C2R;
}

static struct axis_order order_of(const struct transform *problem) {
    struct axis_order order = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (!has_axis(problem->axes, axis))
            order.axes[order.batch_rank++] = axis;
    int count = order.batch_rank;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (has_axis(problem->axes, axis) && !(is_real(problem) && axis == problem->halved_axis))
            order.axes[count++] = axis;
    if (is_real(problem))
        order.axes[count] = problem->halved_axis;
    return order;
}

/* The bytes between batch items, or -1 if the batch's axes do not run on as one. */
static int64_t batch_distance(const struct grid *side, const struct axis_order *order) {
    int64_t distance = 0, count = 1;
    for (int i = order->batch_rank - 1; i >= 0; i--) {
        int axis = order->axes[i];
        if (side->size[axis] == 1)
            continue;
        if (count == 1)
            distance = side->stride[axis];
        if (distance == 0 || side->stride[axis] != distance * count)
            return -1;
        count *= side->size[axis];
    }
    int outermost = order->axes[order->batch_rank];
    return count > 1 ? distance : side->stride[outermost] * side->size[outermost];
}

/* cuFFT reads real values in pairs, and may use the gaps between strided elements as work space. */
static bool suits_real_transform(const struct grid *side, const struct axis_order *order) {
    int last = order->axes[AXIS_COUNT - 1];
    int64_t pair = type_bytes(complex_type_for(side->type));
    if (side->stride[last] != type_bytes(side->type) || (uintptr_t)side->data % (size_t)pair != 0)
        return false;
    for (int axis = 0; axis < AXIS_COUNT && side->size[last] % 2 == 0; axis++)
        if (axis != last && side->size[axis] > 1 && side->stride[axis] % pair != 0)
            return false;
    return true;
}

static bool describe(const struct transform *problem, const struct grid *side, const struct axis_order *order,
                     struct cufft_side *described) {
    const int *axes = &order->axes[order->batch_rank];
    int rank = AXIS_COUNT - order->batch_rank;
    int64_t element = type_bytes(side->type), distance = batch_distance(side, order);
    *described = (struct cufft_side){{side->size[axes[0]]}, side->stride[axes[rank - 1]] / element, distance / element};
    if (distance <= 0 || described->stride == 0 || (is_real(problem) && !suits_real_transform(side, order)))
        return false;
    for (int i = rank - 1; i > 0; i--) {
        int64_t outer = side->stride[axes[i - 1]], inner = side->stride[axes[i]];
        described->embed[i] = outer / inner;
        if (outer % inner != 0 || described->embed[i] < side->size[axes[i]])
            return false;
    }
    return true;
}

/* Replaces `side` by scratch that is dense in cuFFT's order. */
static imdft_status stage(imdft_ctx *ctx, const struct transform *problem, const struct axis_order *order,
                          struct grid *side, struct cufft_side *described) {
    struct grid original = *side;
    TRY(scratch_take_grid(ctx, original.size, original.type, side));
    int64_t stride = type_bytes(side->type);
    for (int i = AXIS_COUNT - 1; i >= 0; i--) {
        side->stride[order->axes[i]] = stride;
        stride *= side->size[order->axes[i]];
    }
    (void)describe(problem, side, order, described);
    return IMDFT_OK;
}

/* `staged` is dense, so a source with the same strides is one run of bytes. */
static imdft_status copy_in(imdft_ctx *ctx, const struct grid *src, const struct grid *staged) {
    struct grid moved = *src;
    moved.data = staged->data;
    if (!grids_coincide(&moved, staged))
        return elements_convert(ctx, src, staged, 1);
    size_t bytes = (size_t)(grid_count(src) * type_bytes(src->type));
    return cuda_status(cudaMemcpyAsync(staged->data, src->data, bytes, cudaMemcpyDeviceToDevice, queue_of(ctx)->stream),
                       "a copy");
}

imdft_status transform_with_cufft(imdft_ctx *ctx, const struct transform *problem) {
    struct axis_order order = order_of(problem);
    struct cufft_layout layout = {.rank = AXIS_COUNT - order.batch_rank, .batch = 1};
    for (int i = 0; i < AXIS_COUNT; i++)
        if (i < order.batch_rank)
            layout.batch *= problem->size[order.axes[i]];
        else
            layout.size[i - order.batch_rank] = problem->size[order.axes[i]];

    struct transform staged = *problem;
    bool must_spare_src = problem->kind == IMDFT_C2R && !problem->may_destroy_src;
    if (!describe(problem, &problem->src, &order, &layout.src) || must_spare_src) {
        TRY(stage(ctx, problem, &order, &staged.src, &layout.src));
        TRY(copy_in(ctx, &problem->src, &staged.src));
    }
    if (!describe(problem, &problem->dst, &order, &layout.dst))
        TRY(stage(ctx, problem, &order, &staged.dst, &layout.dst));
    struct cufft_plan *plan;
    TRY(find_cufft_plan(ctx, &layout, problem->kind, type_is_double(staged.src.type), &plan));
    if (problem->kind == IMDFT_C2R)
        TRY(make_hermitian_for(ctx, plan, &staged));
    TRY(run_cufft_plan(ctx, plan, problem->kind, staged.src.data, staged.dst.data));
    if (staged.dst.data == problem->dst.data && problem->scale == 1)
        return IMDFT_OK;
    return elements_convert(ctx, &staged.dst, &problem->dst, problem->scale);
}
