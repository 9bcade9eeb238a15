/* Splitting and merging channels. There may be any number, so each is an inner call of its own. */
#include "core/memory.h"
#include "core/store.h"
#include "ops/call.h"
#include "ops/checks.h"
#include <imdft/pixels.h>
#include <stdlib.h>

static bool any_overlaps(const imdft_mat *checked, int count, const struct grid *other) {
    for (int i = 0; i < count; i++) {
        struct grid grid = grid_of_mat(&checked[i]);
        if (grids_may_overlap(&grid, other))
            return true;
    }
    return false;
}

/* Each target gets a reference of its own: to its dst if that fits, else to a new matrix. */
static imdft_status find_targets(struct call *call, const imdft_mat *source, imdft_mat *dsts, imdft_mat *targets) {
    struct shape shape = shape_of(source);
    shape.channels = 1;
    for (int i = 0; i < source->channels; i++) {
        bool fits;
        imdft_mat target;
        TRY(mat_check_result("a dst", &dsts[i], shape, &fits));
        if (fits) {
            TRY(call_check(call, "a dst", &dsts[i], &target));
            mat_retain(&target);
        } else {
            TRY(mat_allocate(source->device == IMDFT_HOST ? NULL : call->ctx, shape, MAT_PITCHED, &target));
        }
        targets[i] = target;
        TRY(call_wait_for(call, &target));
    }
    return IMDFT_OK;
}

static imdft_status write_channel(struct call *inner, const struct grid *channel, imdft_mat *target) {
    struct grid to;
    TRY(call_result_grid(inner, target, shape_of(target), RESULT_APART, &to));
    return elements_convert(inner->ctx, channel, &to, 1);
}

static imdft_status write_channels(struct call *call, const imdft_mat *source, imdft_mat *targets) {
    struct grid from;
    TRY(call_source_grid(call, source, &from));
    if (any_overlaps(targets, source->channels, &from)) {
        struct grid original = from;
        TRY(scratch_take_grid(call->ctx, original.size, original.type, &from));
        TRY(elements_convert(call->ctx, &original, &from, 1));
    }
    for (int i = 0; i < source->channels; i++) {
        struct grid channel = grid_slice(from, AXIS_CHANNEL, i, 1);
        struct call inner;
        TRY(call_begin(&inner, call->ctx, "split"));
        TRY(call_end(&inner, write_channel(&inner, &channel, &targets[i])));
    }
    return IMDFT_OK;
}

static imdft_status split_through(struct call *call, const imdft_mat *source, imdft_mat *dsts, imdft_mat *targets) {
    imdft_status status = find_targets(call, source, dsts, targets);
    if (status == IMDFT_OK)
        status = write_channels(call, source, targets);
    for (int i = 0; i < source->channels; i++)
        if (status == IMDFT_OK)
            mat_replace(&dsts[i], &targets[i]);
        else
            imdft_mat_release(&targets[i]);
    return status;
}

static imdft_status split(struct call *call, const imdft_mat *src, imdft_mat *dsts, int count) {
    imdft_mat source;
    TRY(call_check(call, "src", src, &source));
    TRY(check_pointer("dsts", dsts));
    if (count != source.channels)
        return fail(IMDFT_ERROR_ARGUMENT, "src has %d channels but count is %d", source.channels, count);
    /* A repeat must not allocate, and few images have more channels than this. */
    imdft_mat few[16] = {0};
    if ((size_t)count <= COUNT_OF(few))
        return split_through(call, &source, dsts, few);
    imdft_mat *many = host_allocate_zeroed((size_t)count * sizeof *many);
    imdft_status status = many ? split_through(call, &source, dsts, many) : IMDFT_ERROR_MEMORY;
    free(many);
    return status;
}

imdft_status imdft_split(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dsts, int count) {
    struct call call;
    TRY(call_begin(&call, ctx, "split"));
    return call_end(&call, split(&call, src, dsts, count));
}

static imdft_status merged_shape(struct call *call, const imdft_mat *srcs, int count, struct shape *merged) {
    TRY(check_pointer("srcs", srcs));
    if (count < 1)
        return fail(IMDFT_ERROR_ARGUMENT, "count is %d, but must be 1 or more", count);
    int64_t channels = 0;
    for (int i = 0; i < count; i++) {
        imdft_mat source;
        TRY(call_check(call, "a src", &srcs[i], &source));
        TRY(call_wait_for(call, &source));
        *merged = shape_of(&srcs[0]);
        merged->channels = source.channels;
        if (!shapes_equal(*merged, shape_of(&source)))
            return fail(IMDFT_ERROR_ARGUMENT, "srcs[0] is %s %s but srcs[%d] is %s %s",
                        shape_text(shape_of(&srcs[0])).text, imdft_type_name(srcs[0].type), i,
                        shape_text(shape_of(&source)).text, imdft_type_name(source.type));
        channels += source.channels;
    }
    return check_length("channels", channels, &merged->channels);
}

/* The source that the result must keep clear of: one that overlaps dst if there is any. */
static imdft_mat source_at_risk(const imdft_mat *srcs, int count, const imdft_mat *dst) {
    imdft_mat source = {0}, target;
    bool has_target = dst && dst->data && mat_check("dst", dst, &target) == IMDFT_OK;
    struct grid to = has_target ? grid_of_mat(&target) : (struct grid){0};
    for (int i = 0; i < count; i++)
        if (mat_check("a src", &srcs[i], &source) == IMDFT_OK && has_target && any_overlaps(&source, 1, &to))
            break;
    return source;
}

static imdft_status read_channels(struct call *inner, const imdft_mat *src, const struct grid *to) {
    imdft_mat source;
    struct grid from;
    TRY(call_check(inner, "a src", src, &source));
    TRY(call_source_grid(inner, &source, &from));
    return elements_convert(inner->ctx, &from, to, 1);
}

static imdft_status merge(struct call *call, const imdft_mat *srcs, int count, imdft_mat *dst) {
    struct shape shape;
    TRY(merged_shape(call, srcs, count, &shape));
    imdft_mat at_risk = source_at_risk(srcs, count, dst);
    call_note_source(call, &at_risk);
    call->home = srcs[0].device;
    struct grid whole;
    TRY(call_result_grid(call, dst, shape, RESULT_APART, &whole));
    for (int i = 0, first = 0; i < count; first += shape_of(&srcs[i++]).channels) {
        struct grid part = grid_slice(whole, AXIS_CHANNEL, first, shape_of(&srcs[i]).channels);
        struct call inner;
        TRY(call_begin(&inner, call->ctx, "merge"));
        TRY(call_end(&inner, read_channels(&inner, &srcs[i], &part)));
    }
    return IMDFT_OK;
}

imdft_status imdft_merge(imdft_ctx *ctx, const imdft_mat *srcs, int count, imdft_mat *dst) {
    struct call call;
    TRY(call_begin(&call, ctx, "merge"));
    return call_end(&call, merge(&call, srcs, count, dst));
}
