/* Estimates a padded image's margin. The unknowns are packed into one row, so that all but the transforms costs in
 * proportion to the margin. */
#include "core/store.h"
#include "ops/spectral/descent.h"
#include "ops/spectral/padded.h"
#include <limits.h>

struct weighted_power {
    struct padded *padded;
    const imdft_mat *roughness;
    imdft_mat probe, response; /* padded images; the probe is 0 inside */
};

enum way { PACK, UNPACK };

static imdft_status move_margin(imdft_ctx *ctx, const struct padded *padded, enum way way, const imdft_mat *image,
                                const imdft_mat *packed) {
    int rows = padded->inside.rows, cols = padded->inside.cols;
    struct grid whole = grid_of_mat(image), row = grid_of_mat(packed);
    struct grid strips[] = {grid_slice(grid_slice(whole, AXIS_ROW, 0, rows), AXIS_COL, cols, image->cols - cols),
                            grid_slice(whole, AXIS_ROW, rows, image->rows - rows)};
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        const struct grid *strip = &strips[i];
        row.size[AXIS_ROW] = strip->size[AXIS_ROW];
        row.size[AXIS_COL] = strip->size[AXIS_COL];
        row.stride[AXIS_ROW] = row.size[AXIS_COL] * row.stride[AXIS_COL];
        if (grid_count(strip) > 0)
            TRY(elements_convert(ctx, way == PACK ? strip : &row, way == PACK ? &row : strip, 1));
        row.data += row.size[AXIS_ROW] * row.stride[AXIS_ROW];
    }
    return IMDFT_OK;
}

/* How the weighted power of `image` grows with each pixel of its margin. */
static imdft_status find_slope(imdft_ctx *ctx, struct weighted_power *power, const imdft_mat *image,
                               const imdft_mat *slope) {
    TRY(padded_apply_gain(ctx, power->padded, image, power->roughness, &power->response));
    return move_margin(ctx, power->padded, PACK, &power->response, slope);
}

static imdft_status find_change(struct call *call, void *function, const imdft_mat *direction, imdft_mat *change) {
    struct weighted_power *power = function;
    TRY(move_margin(call->ctx, power->padded, UNPACK, &power->probe, direction));
    return find_slope(call->ctx, power, &power->probe, change);
}

imdft_status estimate_margin(struct call *call, struct padded *padded, const imdft_mat *roughness, int steps) {
    const imdft_mat *image = &padded->image;
    double unknowns = pixel_count(image) - pixel_count(&padded->inside);
    if (unknowns == 0)
        return IMDFT_OK;
    if (unknowns > INT_MAX)
        return fail(IMDFT_ERROR_LIMIT, "its margin would have %.0f pixels, but the most is %d", unknowns, INT_MAX);
    int mark = scratch_mark(call->ctx);
    struct weighted_power power = {.padded = padded, .roughness = roughness};
    struct descent descent = {.find_change = find_change, .function = &power, .steps = steps};
    TRY(call_temporary(call, shape_of(image), &power.probe));
    TRY(call_temporary(call, shape_of(image), &power.response));
    TRY(call_temporary(call, shape_resized(image, 1, (int)unknowns, image->type), &descent.point));
    TRY(call_temporary(call, shape_of(&descent.point), &descent.slope));
    TRY(elements_fill(call->ctx, grid_of_mat(&power.probe), 0));
    TRY(move_margin(call->ctx, padded, PACK, image, &descent.point));
    TRY(find_slope(call->ctx, &power, image, &descent.slope));
    TRY(descend(call, &descent));
    TRY(move_margin(call->ctx, padded, UNPACK, image, &descent.point));
    scratch_unwind(call->ctx, mark);
    return IMDFT_OK;
}
