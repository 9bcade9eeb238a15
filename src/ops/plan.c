/* Transforms of bare pointers with any strides. */
#include "core/memory.h"
#include "core/store.h"
#include "ops/call.h"
#include "ops/transform.h"
#include <inttypes.h>
#include <stdlib.h>

static const int64_t MOST_ELEMENTS = (int64_t)1 << 56;

struct imdft_plan {
    imdft_ctx *ctx;
    struct transform problem; /* without data */
    imdft_scale scale;
    bool in_place;
};

/* What one side is made from. */
struct side {
    const char *name;
    const int64_t *strides;
    int64_t distance;
    bool is_real, is_halved;
};

/* The last axis becomes cols. The batch becomes planes, or channels when a volume needs the planes. */
static int axis_of(const imdft_plan_options *options, int index) {
    return AXIS_COL + 1 - options->rank + index;
}

static int batch_axis(const imdft_plan_options *options) {
    return options->rank == 3 ? AXIS_CHANNEL : AXIS_PLANE;
}

static imdft_status check_options(const imdft_plan_options *options) {
    TRY(check_pointer("options", options));
    TRY(check_choice("kind", (int)options->kind, IMDFT_C2R));
    TRY(check_choice("scale", (int)options->scale, IMDFT_SCALE_SQRT_N));
    if (options->precision != 0 && options->precision != IMDFT_F32 && options->precision != IMDFT_F64)
        return fail(IMDFT_ERROR_ARGUMENT, "precision is %s, but must be f32 or f64",
                    imdft_type_name(options->precision));
    if (options->rank < 1 || options->rank > 3)
        return fail(IMDFT_ERROR_ARGUMENT, "rank is %d, but must be 1, 2 or 3", options->rank);
    for (int i = 0; i < options->rank; i++)
        if (options->size[i] < 1)
            return fail(IMDFT_ERROR_ARGUMENT, "size[%d] is %" PRId64 ", but must be 1 or more", i, options->size[i]);
    if (options->batch < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "batch is %" PRId64 ", but must be 0 or more", options->batch);
    return check_reserved(options->reserved, COUNT_OF(options->reserved));
}

/* Sets one axis, and widens `extent`, in elements, to take it in. */
static imdft_status set_axis(struct grid *grid, const char *name, int axis, int64_t size, int64_t stride,
                             int64_t *extent) {
    int64_t reach;
    if (stride < 1)
        return fail(IMDFT_ERROR_ARGUMENT, "%s has a stride or distance of %" PRId64 ", but each must be positive", name,
                    stride);
    if (__builtin_mul_overflow(size, stride, &reach) || reach > MOST_ELEMENTS)
        return fail(IMDFT_ERROR_LIMIT, "%s has %" PRId64 " items %" PRId64 " apart, which reach past 2^56 elements",
                    name, size, stride);
    grid->size[axis] = size;
    grid->stride[axis] = stride * type_bytes(grid->type);
    *extent = max64(*extent, reach);
    return IMDFT_OK;
}

static imdft_status describe(const imdft_plan_options *options, struct side side, struct grid *grid) {
    *grid =
        (struct grid){.size = {1, 1, 1, 1},
                      .type = side.is_real ? real_type_for(options->precision) : complex_type_for(options->precision)};
    int last = options->rank - 1;
    bool is_dense = true;
    for (int i = 0; i <= last; i++)
        is_dense &= side.strides[i] == 0;
    int64_t extent = 1, half = options->size[last] / 2 + 1;
    for (int i = last; i >= 0; i--) {
        TRY(set_axis(grid, side.name, axis_of(options, i), i == last && side.is_halved ? half : options->size[i],
                     is_dense ? extent : side.strides[i], &extent));
        if (i == last && is_dense && side.is_real && options->in_place)
            extent = 2 * half;
    }
    return set_axis(grid, side.name, batch_axis(options), max64(options->batch, 1),
                    side.distance ? side.distance : extent, &extent);
}

/* Taken from the smallest stride up, each axis must step clear of the ones within it. */
static imdft_status check_elements_apart(const struct grid *dst) {
    for (int outer = 0; outer < AXIS_COUNT; outer++) {
        int64_t inner_bytes = type_bytes(dst->type);
        for (int inner = 0; inner < AXIS_COUNT; inner++)
            if (inner != outer && dst->stride[inner] <= dst->stride[outer])
                inner_bytes += (dst->size[inner] - 1) * dst->stride[inner];
        if (dst->size[outer] > 1 && dst->stride[outer] < inner_bytes)
            return fail(IMDFT_ERROR_ARGUMENT,
                        "dst has a stride or distance of %" PRId64 ", but the axes within it span %" PRId64 " elements",
                        dst->stride[outer] / type_bytes(dst->type), inner_bytes / type_bytes(dst->type));
    }
    return IMDFT_OK;
}

imdft_status imdft_plan_create(imdft_ctx *ctx, const imdft_plan_options *options, imdft_plan **plan) {
    error_set_call("plan_create");
    TRY(check_pointer("plan", plan));
    *plan = NULL;
    TRY(check_pointer("ctx", ctx));
    TRY(check_options(options));
    bool from_real = options->kind == IMDFT_R2C, to_real = options->kind == IMDFT_C2R;
    struct transform problem = {
        .kind = options->kind, .halved_axis = AXIS_COL, .may_destroy_src = options->overwrite_src};
    TRY(describe(options, (struct side){"src", options->src_strides, options->src_distance, from_real, to_real},
                 &problem.src));
    TRY(describe(options, (struct side){"dst", options->dst_strides, options->dst_distance, to_real, from_real},
                 &problem.dst));
    TRY(check_elements_apart(&problem.dst));
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        problem.size[axis] = (to_real ? problem.dst : problem.src).size[axis];
    for (int i = 0; i < options->rank; i++)
        problem.axes |= 1U << axis_of(options, i);
    *plan = host_allocate(sizeof **plan);
    if (!*plan)
        return IMDFT_ERROR_MEMORY;
    **plan = (struct imdft_plan){ctx, problem, options->scale, options->in_place != 0};
    return IMDFT_OK;
}

static imdft_status attach(const char *name, const void *pointer, struct grid *grid) {
    TRY(check_pointer(name, pointer));
    if ((uintptr_t)pointer % imdft_type_size(real_type_for(grid->type)) != 0)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %p, which is not aligned to an %s", name, pointer,
                    imdft_type_name(real_type_for(grid->type)));
    grid->data = (char *)pointer;
    return IMDFT_OK;
}

static bool is_aligned(const struct grid *grid) {
    return (uintptr_t)grid->data % imdft_type_size(grid->type) == 0;
}

/* Complex values that straddle their own alignment move as real and imaginary parts. */
static imdft_status copy_by_parts(imdft_ctx *ctx, struct grid from, struct grid to) {
    from.type = to.type = real_type_for(from.type);
    TRY(elements_convert(ctx, &from, &to, 1));
    from.data += type_bytes(from.type);
    to.data += type_bytes(to.type);
    return elements_convert(ctx, &from, &to, 1);
}

static imdft_status run(const imdft_plan *plan, const void *src, void *dst) {
    imdft_ctx *ctx = plan->ctx;
    struct transform asked = plan->problem;
    TRY(attach("src", src, &asked.src));
    TRY(attach("dst", dst, &asked.dst));
    if (plan->in_place && src != dst)
        return fail(IMDFT_ERROR_ARGUMENT, "the plan is in place, but src is %p and dst is %p", src, dst);
    if (!plan->in_place && grids_may_overlap(&asked.src, &asked.dst))
        return fail(IMDFT_ERROR_ARGUMENT, "src at %p and dst at %p overlap, but the plan is not in place", src, dst);
    struct transform aligned = asked;
    if (!is_aligned(&asked.src)) {
        TRY(scratch_take_grid(ctx, asked.src.size, asked.src.type, &aligned.src));
        TRY(copy_by_parts(ctx, asked.src, aligned.src));
    }
    if (is_aligned(&asked.dst))
        return run_transform(ctx, aligned, plan->scale);
    TRY(scratch_take_grid(ctx, asked.dst.size, asked.dst.type, &aligned.dst));
    TRY(run_transform(ctx, aligned, plan->scale));
    return copy_by_parts(ctx, aligned.dst, asked.dst);
}

imdft_status imdft_plan_run(imdft_plan *plan, const void *src, void *dst) {
    error_set_call("plan_run");
    TRY(check_pointer("plan", plan));
    struct call call;
    TRY(call_begin(&call, plan->ctx, "plan_run"));
    return call_end(&call, run(plan, src, dst));
}

void imdft_plan_destroy(imdft_plan *plan) {
    free(plan);
}
