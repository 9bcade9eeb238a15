/* Settles zero padding, then picks an algorithm. */
#include "transform/transform.h"

#include "core/elements.h"
#include "core/store.h"
#include "state.h"

static imdft_status transform_whole(imdft_ctx *ctx, const struct transform *problem) {
    bool is_ours = two_passes_apply(ctx, problem);
    context_name_algorithm(ctx, is_ours ? "two passes" : "cufft");
    return is_ours ? transform_in_two_passes(ctx, problem) : transform_with_cufft(ctx, problem);
}

static unsigned padded_axes(const struct transform *problem) {
    unsigned axes = 0;
    for (int axis = 0; axis < AXIS_COUNT && problem->kind != IMDFT_C2R; axis++)
        axes |= (unsigned)(problem->src.size[axis] < problem->size[axis]) << axis;
    return axes;
}

static imdft_status pad_and_transform(imdft_ctx *ctx, struct transform problem) {
    if (padded_axes(&problem) != 0) {
        struct grid unpadded = problem.src;
        TRY(scratch_take_grid(ctx, problem.size, unpadded.type, &problem.src));
        TRY(elements_zero_pad(ctx, &unpadded, &problem.src));
    }
    return transform_whole(ctx, &problem);
}

/* The first pass runs along `first_axis` on only the lines that hold data; the second finishes dst in place. */
static imdft_status skip_zero_lines(imdft_ctx *ctx, const struct transform *problem, int first_axis) {
    struct transform lines = *problem, rest = *problem;
    lines.axes = 1U << first_axis;
    rest.axes &= ~lines.axes;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t filled = problem->src.size[axis];
        rest.size[axis] = problem->dst.size[axis];
        if (axis == first_axis || filled == problem->size[axis])
            continue;
        struct grid zeros = grid_slice(lines.dst, axis, filled, problem->size[axis] - filled);
        TRY(elements_fill(ctx, zeros, 0));
        lines.size[axis] = lines.dst.size[axis] = filled;
    }
    TRY(pad_and_transform(ctx, lines));
    rest.kind = problem->kind == IMDFT_R2C ? IMDFT_C2C_FORWARD : problem->kind;
    rest.src = rest.dst;
    rest.scale = 1;
    return transform_whole(ctx, &rest);
}

imdft_status cuda_transform(imdft_ctx *ctx, const struct transform *problem) {
    int first_axis = problem->kind == IMDFT_R2C ? problem->halved_axis : AXIS_COUNT - 1;
    while (!has_axis(problem->axes, first_axis))
        first_axis--;
    int mark = scratch_mark(ctx);
    imdft_status status = padded_axes(problem) & ~(1U << first_axis) ? skip_zero_lines(ctx, problem, first_axis)
                                                                     : pad_and_transform(ctx, *problem);
    scratch_unwind(ctx, mark);
    return status;
}
