/* Estimates a padded image's margin by conjugate gradients. The unknowns are packed into one row, so that all but
 * the transforms costs in proportion to the margin. The count of steps is fixed, as a test would have to wait. */
#include "core/elements.h"
#include "core/store.h"
#include "ops/spectral/padded.h"
#include <limits.h>

enum { STEPS = 10 };

struct solver {
    struct call *call;
    struct padded *padded;
    const imdft_mat *roughness;
    imdft_mat probe, response;                            /* padded images; the probe is 0 inside */
    imdft_mat margin, slope, direction, curvature, spare; /* packed margins */
};

enum way { PACK, UNPACK };

static imdft_status move_margin(const struct solver *solver, enum way way, const imdft_mat *image,
                                const imdft_mat *packed) {
    int rows = solver->padded->inside.rows, cols = solver->padded->inside.cols;
    struct grid whole = grid_of_mat(image), row = grid_of_mat(packed);
    struct grid strips[] = {grid_slice(grid_slice(whole, AXIS_ROW, 0, rows), AXIS_COL, cols, image->cols - cols),
                            grid_slice(whole, AXIS_ROW, rows, image->rows - rows)};
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        const struct grid *strip = &strips[i];
        row.size[AXIS_ROW] = strip->size[AXIS_ROW];
        row.size[AXIS_COL] = strip->size[AXIS_COL];
        row.stride[AXIS_ROW] = row.size[AXIS_COL] * row.stride[AXIS_COL];
        if (grid_count(strip) > 0)
            TRY(elements_convert(solver->call->ctx, way == PACK ? strip : &row, way == PACK ? &row : strip, 1));
        row.data += row.size[AXIS_ROW] * row.stride[AXIS_ROW];
    }
    return IMDFT_OK;
}

/* How the weighted power of `image` grows with each pixel of its margin. */
static imdft_status find_slope(struct solver *solver, const imdft_mat *image, const imdft_mat *packed) {
    TRY(padded_apply_gain(solver->call->ctx, solver->padded, image, solver->roughness, &solver->response));
    return move_margin(solver, PACK, &solver->response, packed);
}

static imdft_status dot(const struct solver *solver, const imdft_mat *a, const imdft_mat *b, imdft_mat *product) {
    TRY(multiply_into(solver->call->ctx, a, b, &solver->spare));
    return reduce_to_temporary(solver->call, REDUCE_SUM, &solver->spare, product);
}

/* vector -= distance * along */
static imdft_status retreat(const struct solver *solver, const imdft_mat *vector, const imdft_mat *distance,
                            const imdft_mat *along) {
    TRY(multiply_into(solver->call->ctx, along, distance, &solver->spare));
    return add_scaled(solver->call->ctx, vector, &solver->spare, -1, vector);
}

/* `norm` is the slope's squared length, before and after. */
static imdft_status descend(struct solver *solver, const imdft_mat *norm) {
    imdft_ctx *ctx = solver->call->ctx;
    imdft_mat distance, next_norm;
    TRY(move_margin(solver, UNPACK, &solver->probe, &solver->direction));
    TRY(find_slope(solver, &solver->probe, &solver->curvature));
    TRY(dot(solver, &solver->direction, &solver->curvature, &distance));
    TRY(divide_into(ctx, norm, &distance, &distance));
    TRY(retreat(solver, &solver->margin, &distance, &solver->direction));
    TRY(retreat(solver, &solver->slope, &distance, &solver->curvature));

    TRY(dot(solver, &solver->slope, &solver->slope, &next_norm));
    TRY(divide_into(ctx, &next_norm, norm, norm));
    TRY(multiply_into(ctx, &solver->direction, norm, &solver->direction));
    TRY(add_scaled(ctx, &solver->direction, &solver->slope, 1, &solver->direction));
    return convert_into(ctx, &next_norm, norm);
}

static imdft_status take_temporaries(struct solver *solver, int unknowns) {
    const imdft_mat *image = &solver->padded->image;
    TRY(call_temporary(solver->call, shape_of(image), &solver->probe));
    TRY(call_temporary(solver->call, shape_of(image), &solver->response));
    imdft_mat *packed[] = {&solver->margin, &solver->slope, &solver->direction, &solver->curvature, &solver->spare};
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        TRY(call_temporary(solver->call, shape_resized(image, 1, unknowns, IMDFT_F64), packed[i]));
    return IMDFT_OK;
}

imdft_status estimate_margin(struct call *call, struct padded *padded, const imdft_mat *roughness) {
    double unknowns = pixel_count(&padded->image) - pixel_count(&padded->inside);
    if (unknowns == 0)
        return IMDFT_OK;
    if (unknowns > INT_MAX)
        return fail(IMDFT_ERROR_LIMIT, "a margin of %.0f pixels is too large to estimate; name a border", unknowns);
    struct solver solver = {.call = call, .padded = padded, .roughness = roughness};
    imdft_mat norm;
    TRY(take_temporaries(&solver, (int)unknowns));
    TRY(fill_grid(call->ctx, grid_of_mat(&solver.probe), 0));
    TRY(move_margin(&solver, PACK, &padded->image, &solver.margin));
    TRY(find_slope(&solver, &padded->image, &solver.slope));
    TRY(convert_into(call->ctx, &solver.slope, &solver.direction));
    TRY(dot(&solver, &solver.slope, &solver.slope, &norm));
    int mark = scratch_mark(call->ctx);
    for (int step = 0; step < STEPS; step++) {
        TRY(descend(&solver, &norm));
        scratch_unwind(call->ctx, mark);
    }
    return move_margin(&solver, UNPACK, &padded->image, &solver.margin);
}
