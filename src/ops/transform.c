#include "ops/transform.h"

#include "core/context.h"
#include "core/elements.h"
#include "core/error.h"
#include "core/store.h"
#include <math.h>

static double scale_factor(const struct transform *problem, imdft_scale scale) {
    double points = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (has_axis(problem->axes, axis))
            points *= (double)problem->size[axis];
    return scale == IMDFT_SCALE_N ? 1 / points : scale == IMDFT_SCALE_SQRT_N ? 1 / sqrt(points) : 1;
}

static bool is_in_place(const struct transform *problem) {
    if (problem->kind == IMDFT_R2C || problem->kind == IMDFT_C2R)
        return false;
    struct grid corner = problem->dst;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        corner.size[axis] = problem->src.size[axis];
    return grids_coincide(&problem->src, &corner);
}

/* Gives the source the type that the transform reads, and takes it out of dst's way. */
static imdft_status prepare_source(imdft_ctx *ctx, struct transform *problem) {
    imdft_type type =
        problem->kind == IMDFT_R2C ? real_type_for(problem->dst.type) : complex_type_for(problem->dst.type);
    if (problem->src.type == type && is_in_place(problem)) {
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            problem->src.stride[axis] = problem->dst.stride[axis];
        return IMDFT_OK;
    }
    if (problem->src.type == type && !grids_may_overlap(&problem->src, &problem->dst))
        return IMDFT_OK;
    struct grid original = problem->src;
    TRY(scratch_take_grid(ctx, original.size, type, &problem->src));
    problem->may_destroy_src = true;
    return elements_convert(ctx, &original, &problem->src, 1);
}

static imdft_status dispatch(imdft_ctx *ctx, struct transform problem) {
    TRY(prepare_source(ctx, &problem));
    if (problem.axes != 0)
        return ctx->backend->transform(ctx, &problem);
    context_name_algorithm(ctx, "copy");
    return elements_convert(ctx, &problem.src, &problem.dst, 1);
}

/* When the halved axis has size 1 nothing is halved, and the result is the real part of a complex inverse. */
static imdft_status real_part_of_inverse(imdft_ctx *ctx, struct transform problem) {
    struct grid result = problem.dst;
    TRY(scratch_take_grid(ctx, result.size, complex_type_for(result.type), &problem.dst));
    problem.kind = IMDFT_C2C_INVERSE;
    TRY(dispatch(ctx, problem));
    problem.dst.type = result.type;
    return elements_convert(ctx, &problem.dst, &result, 1);
}

imdft_status run_transform(imdft_ctx *ctx, struct transform problem, imdft_scale scale) {
    problem.scale = scale_factor(&problem, scale);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (problem.size[axis] == 1)
            problem.axes &= ~(1U << axis);
    if (!has_axis(problem.axes, problem.halved_axis)) {
        if (problem.kind == IMDFT_C2R)
            return real_part_of_inverse(ctx, problem);
        if (problem.kind == IMDFT_R2C)
            problem.kind = IMDFT_C2C_FORWARD;
    }
    return dispatch(ctx, problem);
}
