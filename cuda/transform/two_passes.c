#include "transform/two_passes.h"

#include "core/store.h"
#include "state.h"
#include "transform/transform.h"
#include <limits.h>

enum { PAIR_BYTES = 2 * sizeof(float), CACHE_LINE = 128 };

/* The kernels read both sides as pairs of floats, and count a row's step in an int. */
static bool has_rows_of_pairs(const struct grid *side) {
    int64_t offsets = (int64_t)(uintptr_t)side->data | side->stride[AXIS_ROW] | side->stride[AXIS_PLANE];
    return side->size[AXIS_CHANNEL] == 1 && side->stride[AXIS_COL] == type_bytes(side->type) &&
           offsets % PAIR_BYTES == 0 && side->stride[AXIS_ROW] <= INT_MAX;
}

bool two_passes_apply(const imdft_ctx *ctx, const struct transform *problem) {
    if ((problem->kind != IMDFT_R2C && problem->kind != IMDFT_C2R) || type_is_double(problem->src.type) ||
        problem->axes != (1U << AXIS_ROW | 1U << AXIS_COL) || problem->halved_axis != AXIS_COL)
        return false;
    int shared_bytes = two_passes_shared_bytes(problem->size[AXIS_ROW], problem->size[AXIS_COL]);
    return shared_bytes > 0 && shared_bytes <= queue_of(ctx)->shared_bytes && has_rows_of_pairs(&problem->src) &&
           has_rows_of_pairs(&problem->dst);
}

static imdft_status take_pitched(imdft_ctx *ctx, struct grid *spectrum) {
    struct grid padded = *spectrum;
    padded.size[AXIS_COL] = round_up(padded.size[AXIS_COL], CACHE_LINE / PAIR_BYTES);
    int64_t cols = spectrum->size[AXIS_COL];
    TRY(scratch_take_grid(ctx, padded.size, padded.type, spectrum));
    spectrum->size[AXIS_COL] = cols;
    return IMDFT_OK;
}

imdft_status transform_in_two_passes(imdft_ctx *ctx, const struct transform *problem) {
    struct grid between = problem->kind == IMDFT_R2C ? problem->dst : problem->src;
    if (problem->kind == IMDFT_C2R && !problem->may_destroy_src)
        TRY(take_pitched(ctx, &between));
    return cuda_status(launch_two_passes(queue_of(ctx), problem, &between), "a transform");
}
