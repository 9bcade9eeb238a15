/* A transform as one pass for each axis. */
#include "cpu/transform/pass.h"

enum { SHORTEST_FOLDED = 1024, SHORTEST_WITHIN_DST = 64, LONGEST_IN_CACHE = 1 << 15, LONGEST_IN_STRIPS = 1 << 22 };

/* Strips need lines enough for their lanes, and one that outgrows the cache pays only for lines with gaps. */
static bool should_fold(const imdft_ctx *ctx, const struct pass *pass) {
    int64_t lanes = loops_for(ctx, pass->dst.type)->lanes;
    int64_t lines = count_lines(pass);
    bool has_wide_gaps = pass->dst.stride[pass->axis] >= CACHE_LINE;
    if (pass->length > LONGEST_IN_CACHE)
        return pass->length > LONGEST_IN_STRIPS || lines < lanes || !has_wide_gaps;
    return pass->length >= SHORTEST_FOLDED && 4 * lines <= max64(lanes, 4);
}

static imdft_status run_pass(imdft_ctx *ctx, const struct pass *pass) {
    return should_fold(ctx, pass) ? run_pass_folded(ctx, pass) : run_pass_in_strips(ctx, pass);
}

/* Transforms what `data` holds into the same lines of `target`, which `data` then describes. Lines that are all
 * padding are left out: they first appear as the zeros that the pass along their own axis adds. */
static imdft_status run_axis(imdft_ctx *ctx, const struct transform *problem, imdft_plan_kind kind, int axis,
                             struct grid *data, const struct grid *target, double scale) {
    struct pass pass = {kind, axis, problem->size[axis], *data, *target, scale, NULL, NULL};
    for (int other = 0; other < AXIS_COUNT; other++)
        if (other != axis)
            pass.dst.size[other] = data->size[other];
    *data = pass.dst;
    return run_pass(ctx, &pass);
}

/* The last pass applies the scale. */
static imdft_status run_complex_axes(imdft_ctx *ctx, const struct transform *problem, unsigned axes, struct grid *data,
                                     const struct grid *target, double scale) {
    imdft_plan_kind kind = is_forward(problem->kind) ? IMDFT_C2C_FORWARD : IMDFT_C2C_INVERSE;
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--)
        if (has_axis(axes, axis)) {
            axes &= ~(1U << axis);
            TRY(run_axis(ctx, problem, kind, axis, data, target, axes == 0 ? scale : 1));
        }
    return IMDFT_OK;
}

/* A dense real line has room for all its bins but the last, so only those need scratch. */
static imdft_status run_to_real_within_dst(imdft_ctx *ctx, const struct transform *problem, unsigned other_axes,
                                           struct pass last_pass) {
    int axis = last_pass.axis;
    struct grid most = grid_slice(problem->src, axis, 0, last_pass.length / 2);
    struct grid last = grid_slice(problem->src, axis, last_pass.length / 2, 1);
    struct grid most_room = grid_slice(problem->dst, axis, 0, last_pass.length / 2);
    most_room.type = most.type;
    most_room.stride[axis] *= 2;
    struct grid last_room;
    TRY(scratch_take_grid(ctx, last.size, last.type, &last_room));
    TRY(run_complex_axes(ctx, problem, other_axes, &last, &last_room, 1));
    TRY(run_complex_axes(ctx, problem, other_axes, &most, &most_room, 1));
    last_pass.src = most;
    last_pass.last_bins = &last;
    return run_pass_in_strips(ctx, &last_pass);
}

static imdft_status run_to_real(imdft_ctx *ctx, const struct transform *problem, unsigned other_axes) {
    int axis = problem->halved_axis;
    struct pass last_pass = {IMDFT_C2R, axis, problem->size[axis], problem->src, problem->dst, problem->scale,
                             NULL,      NULL};
    struct grid middle = problem->src;
    if (other_axes != 0 && !problem->may_destroy_src) {
        bool is_dense = problem->dst.stride[axis] == type_bytes(problem->dst.type);
        if (is_dense && last_pass.length >= SHORTEST_WITHIN_DST && !should_fold(ctx, &last_pass))
            return run_to_real_within_dst(ctx, problem, other_axes, last_pass);
        TRY(scratch_take_grid(ctx, problem->src.size, problem->src.type, &middle));
    }
    TRY(run_complex_axes(ctx, problem, other_axes, &last_pass.src, &middle, 1));
    return run_pass(ctx, &last_pass);
}

static imdft_status run_passes(imdft_ctx *ctx, const struct transform *problem) {
    unsigned axes = is_real(problem->kind) ? problem->axes & ~(1U << problem->halved_axis) : problem->axes;
    if (problem->kind == IMDFT_C2R)
        return run_to_real(ctx, problem, axes);
    struct grid data = problem->src;
    if (problem->kind == IMDFT_R2C)
        TRY(run_axis(ctx, problem, IMDFT_R2C, problem->halved_axis, &data, &problem->dst,
                     axes == 0 ? problem->scale : 1));
    return run_complex_axes(ctx, problem, axes, &data, &problem->dst, problem->scale);
}

imdft_status cpu_transform(imdft_ctx *ctx, const struct transform *problem) {
    int mark = scratch_mark(ctx);
    imdft_status status = run_passes(ctx, problem);
    scratch_unwind(ctx, mark);
    context_name_algorithm(ctx, "line transforms");
    return status;
}
