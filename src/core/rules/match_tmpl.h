/* Rules of template matching. Their inputs are F64 and CF64. */
#include "core/rules/moments.h"

SHARED_INLINE number TYPED(rule_moments)(const struct element_job *job, struct place place) {
    real value = (real)f64_at(&job->in[0], place);
    return TYPED(make)(value, value * value);
}

SHARED_INLINE void TYPED(add_run)(number *sum, const char *line, int64_t stride, int64_t first, int64_t end) {
    for (int64_t i = first; i < end; i++) {
        const double *element = (const double *)(line + i * stride);
        sum->re += (real)element[0];
        sum->im += (real)element[1];
    }
}

/* Along one axis of in[0], the sum of `length` elements from `first` past the place; outside are zeros.
 * in[1] has the sums of in[0]'s whole blocks, which makes long windows cheap. Nothing is ever subtracted, so a
 * bright pixel leaves no rounding error outside its own windows. With a `block` of 0 it makes those sums. */
SHARED_INLINE number TYPED(rule_window_sum)(const struct element_job *job, struct place place) {
    int axis = job->with.window.axis;
    int64_t index = place_along(place, axis);
    int64_t length = job->with.window.length, block = job->with.window.block;
    int64_t start = block == 0 ? index * length : index + job->with.window.first;
    int64_t end = min64(start + length, job->in[0].size[axis]);
    start = max64(start, 0);
    place = place_with(place, axis, 0);
    const char *line = grid_at(&job->in[0], place);
    number sum = TYPED(make)(0, 0);
    if (block > 1 && end - start >= block) {
        /* Indices fit 32 bits, whose division is much faster. */
        int64_t first_block = (uint32_t)(start + block - 1) / (uint32_t)block;
        int64_t end_block = (uint32_t)end / (uint32_t)block;
        TYPED(add_run)(&sum, line, job->in[0].stride[axis], start, first_block * block);
        TYPED(add_run)(&sum, grid_at(&job->in[1], place), job->in[1].stride[axis], first_block, end_block);
        start = end_block * block;
    }
    TYPED(add_run)(&sum, line, job->in[0].stride[axis], start, end);
    return sum;
}

/* From the sums of products in[0], and the moments of the windows in[1], the pattern in[2] and the image in[3]. */
SHARED_INLINE number TYPED(rule_match_score)(const struct element_job *job, struct place place) {
    struct place corner = place_at(place, 0, 0);
    struct window_pair pair = compare_windows(job->in, place, corner, job->with.match.pixels);
    double whole = squares_at(&job->in[3], corner, job->in[0].size[AXIS_CHANNEL]);
    return TYPED(make)((real)correlation_coefficient(&pair, whole, 0), 0);
}
