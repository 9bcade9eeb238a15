#include "ops/spectral/padded.h"

#include <limits.h>
#include <math.h>

/* A border reaches no further than this or the image's own length, however wide the filter. */
enum { LEAST_REACH_LIMIT = 256 };

struct padded_axis {
    int size, unblended;
};

/* The length after which the bordered axis repeats itself; 0 if it never does. */
static int64_t border_period(int64_t length, imdft_border border) {
    if (border == IMDFT_BORDER_WRAP || (length == 1 && border != IMDFT_BORDER_CONSTANT))
        return length;
    return border == IMDFT_BORDER_REFLECT ? 2 * length : border == IMDFT_BORDER_REFLECT_101 ? 2 * length - 2 : 0;
}

static imdft_status pad_axis(int length, double wanted_reach, imdft_border border, struct padded_axis *axis) {
    int64_t reach = (int64_t)ceil(fmin(wanted_reach, fmax(length, LEAST_REACH_LIMIT)));
    int64_t least = length + 2 * reach, period = border_period(length, border);
    int64_t size = least <= INT_MAX ? imdft_next_fast_size((int)least) : 0;
    *axis = (struct padded_axis){(int)size, border == IMDFT_BORDER_DEFAULT ? 0 : (int)(reach * 3 / 4)};
    if (period > 0 && period <= INT_MAX && (size == 0 || period <= size))
        *axis = (struct padded_axis){(int)period, (int)((period - length) / 2)};
    if (axis->size == 0)
        return fail(IMDFT_ERROR_LIMIT, "an axis of %d pixels is too long to pad to %lld", length, (long long)least);
    return IMDFT_OK;
}

imdft_status padded_create(struct call *call, const imdft_mat *src, struct padding padding, imdft_type work,
                           struct padded *padded) {
    struct padded_axis down, across;
    TRY(pad_axis(src->rows, padding.row_reach, padding.border, &down));
    TRY(pad_axis(src->cols, padding.col_reach, padding.border, &across));
    int spectrum_rows = across.size == 1 ? down.size / 2 + 1 : down.size;
    TRY(call_temporary(call, shape_resized(src, down.size, across.size, work), &padded->image));
    TRY(call_temporary(call, shape_resized(src, spectrum_rows, across.size / 2 + 1, complex_type_for(work)),
                       &padded->spectrum));
    TRY(reduce_to_temporary(call, REDUCE_SUM, src, &padded->sum));
    padded->inside = mat_rectangle(padded->image, 0, 0, src->rows, src->cols);
    struct element_job job = {.rule = RULE_extend,
                              .dst = grid_of_mat(&padded->image),
                              .in = {grid_of_mat(src), grid_of_mat(&padded->sum)},
                              .with.extend = {.unblended = {[AXIS_ROW] = down.unblended, [AXIS_COL] = across.unblended},
                                              .border = padding.border ? padding.border : IMDFT_BORDER_REPLICATE,
                                              .border_value = padding.border_value}};
    return run_rule(call->ctx, job);
}

imdft_status padded_invert(imdft_ctx *ctx, struct padded *padded, imdft_mat *dst) {
    imdft_dft_options options = {.scale = IMDFT_SCALE_N, .rows = dst->rows, .cols = dst->cols, .overwrite_src = 1};
    return imdft_idft_real(ctx, &padded->spectrum, dst, &options);
}

imdft_status padded_apply_gain(imdft_ctx *ctx, struct padded *padded, const imdft_mat *src, const imdft_mat *gain,
                               imdft_mat *dst) {
    TRY(imdft_dft(ctx, src, &padded->spectrum, NULL));
    TRY(multiply_into(ctx, &padded->spectrum, gain, &padded->spectrum));
    return padded_invert(ctx, padded, dst);
}
