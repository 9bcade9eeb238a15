/* Rules of deconvolution. */
#include "core/rules/places.h"

/* The kernel in[0] with its centre at 0,0, wrapped round dst as often as it takes. */
SHARED_INLINE number TYPED(rule_wrap_kernel)(const struct element_job *job, struct place place) {
    const struct grid *kernel = &job->in[0];
    int64_t rows = job->dst.size[AXIS_ROW], cols = job->dst.size[AXIS_COL];
    int64_t first_row = wrap_index(place.at[AXIS_ROW] + kernel->size[AXIS_ROW] / 2, rows);
    int64_t first_col = wrap_index(place.at[AXIS_COL] + kernel->size[AXIS_COL] / 2, cols);
    real sum = 0;
    for (int64_t row = first_row; row < kernel->size[AXIS_ROW]; row += rows)
        for (int64_t col = first_col; col < kernel->size[AXIS_COL]; col += cols)
            sum += TYPED(load)(kernel, place_at(place, row, col)).re;
    return TYPED(make)(sum, 0);
}

/* The transpose of adding a border along one axis: each pixel of in[0]'s border is added to the one that it copies.
 * The border has the difference of the two lengths, the smaller half of it first. */
SHARED_INLINE number TYPED(rule_fold)(const struct element_job *job, struct place place) {
    int axis = job->with.fold.axis;
    int64_t index = place_along(place, axis), length = job->dst.size[axis];
    int64_t extra = job->in[0].size[axis] - length, before = extra / 2;
    real sum = TYPED(load)(&job->in[0], place_with(place, axis, before + index)).re;
    if (index > extra && index < length - 1 - extra)
        return TYPED(make)(sum, 0);
    for (int64_t i = 0; i < extra; i++) {
        int64_t outside = i < before ? i : i + length;
        if (border_index(outside - before, length, job->with.fold.border) == index)
            sum += TYPED(load)(&job->in[0], place_with(place, axis, outside)).re;
    }
    return TYPED(make)(sum, 0);
}

SHARED_INLINE number TYPED(rule_positive_part)(const struct element_job *job, struct place place) {
    real value = TYPED(load)(&job->in[0], place).re;
    return TYPED(make)(value < 0 ? 0 : value, 0);
}

/* Below this share of an image's brightest pixel, a convolution gives only its own rounding error. */
SHARED_INLINE real TYPED(noise_floor)(const struct grid *brightest, struct place place) {
    return (real)(scalar_for(brightest, place) * (sizeof(real) > 4 ? 1e-15 : 5e-7));
}

/* Richardson-Lucy: the image in[0] over the blurred estimate in[1], less 1. in[2] is the image's maximum. */
SHARED_INLINE number TYPED(rule_excess_ratio)(const struct element_job *job, struct place place) {
    real observed = TYPED(load)(&job->in[0], place).re;
    real blurred = TYPED(load)(&job->in[1], place).re;
    real least = TYPED(noise_floor)(&job->in[2], place);
    return TYPED(make)(observed <= 0 ? -1 : observed / (blurred > least ? blurred : least) - 1, 0);
}

/* Richardson-Lucy: the estimate in[0] times the mean ratio that it took part in. in[1] is the weighted sum of their
 * excesses, in[2] the sum of the weights and in[3] the image's maximum. */
SHARED_INLINE number TYPED(rule_rescale_estimate)(const struct element_job *job, struct place place) {
    const real least_weight = (real)1e-3; /* a pixel that is hardly seen takes shorter steps, not noisy ones */
    real weight = TYPED(load)(&job->in[2], place).re;
    real factor = 1 + TYPED(load)(&job->in[1], place).re / (weight > least_weight ? weight : least_weight);
    real value = TYPED(load)(&job->in[0], place).re * factor;
    /* A black background would otherwise decay into subnormal numbers, which are slow. */
    return TYPED(make)(value < TYPED(noise_floor)(&job->in[3], place) * (real)1e-9 ? 0 : value, 0);
}
