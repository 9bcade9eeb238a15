/* Picks the way to do an element job. Fills and shifts are made of conversions. */
#include "cpu/elements/elements.h"
#include "cpu/border_runs.h"

enum { FEW_ELEMENTS = 64, ELEMENTS_PER_PIECE = 512 };

static void run_job(imdft_ctx *ctx, const struct element_job *job) {
    if (grid_count(&job->dst) <= FEW_ELEMENTS || !(run_as_transpose(ctx, job) || run_in_vectors(ctx, job)))
        run_by_rule(ctx, job);
}

static void copy_values(imdft_ctx *ctx, bool in_double, const struct grid *src, const struct grid *dst) {
    run_job(ctx, &(struct element_job){RULE_convert, in_double, *dst, {*src}, .with.convert = {1, 0}});
}

static void fill(imdft_ctx *ctx, bool in_double, const struct grid *dst, double re, double im) {
    double value[2] = {re, im};
    copy_values(ctx, in_double, &(struct grid){.data = (char *)value, .type = IMDFT_CF64}, dst);
}

/* At most. */
static int64_t count_pieces(const struct element_job *job) {
    imdft_border border = job->with.shift.border;
    bool repeats = border != IMDFT_BORDER_CONSTANT && border != IMDFT_BORDER_REPLICATE;
    int64_t pieces = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t from = job->in[0].size[axis];
        int64_t to = job->dst.size[axis];
        if (job->with.shift.by[axis] != 0 || to > from)
            pieces *= min64(to, 3 + (repeats && from > 1 ? 2 * to / from : 0));
    }
    return pieces;
}

/* Cuts the shift along this axis and those after it, into pieces that each read evenly spaced elements. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each axis */
static void shift_in_pieces(imdft_ctx *ctx, const struct element_job *job, int axis, struct grid src, struct grid dst) {
    if (axis == AXIS_COUNT) {
        copy_values(ctx, job->in_double, &src, &dst);
        return;
    }
    int64_t by = job->with.shift.by[axis];
    for (int64_t done = 0; done < dst.size[axis];) {
        struct border_run run = border_run_from(done - by, dst.size[axis] - by, src.size[axis], job->with.shift.border);
        struct grid to = grid_slice(dst, axis, done, run.count);
        struct grid from = grid_slice(src, axis, max64(run.first, 0), run.count);
        from.stride[axis] *= run.step;
        if (run.first < 0)
            fill(ctx, job->in_double, &to, job->with.shift.border_value, 0);
        else
            shift_in_pieces(ctx, job, axis + 1, from, to);
        done += run.count;
    }
}

imdft_status cpu_run_elements(imdft_ctx *ctx, const struct element_job *job) {
    if (job->rule == RULE_fill && !job->in[0].data)
        fill(ctx, job->in_double, &job->dst, job->with.fill.re, job->with.fill.im);
    else if (job->rule == RULE_shift && count_pieces(job) <= grid_count(&job->dst) / ELEMENTS_PER_PIECE)
        shift_in_pieces(ctx, job, 0, job->in[0], job->dst);
    else
        run_job(ctx, job);
    return IMDFT_OK;
}
