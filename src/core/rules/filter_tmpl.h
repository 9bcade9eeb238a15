/* Rules for filtering a padded image through its spectrum. */
#include "core/rules/gain.h"
#include "core/rules/places.h"

/* The margin lies after the image, and so, cyclically, before it as well. This is the share of the border that
 * precedes the image: it rises smoothly across the margin, so that the two borders meet without a step. */
SHARED_INLINE real TYPED(leading_share)(const struct element_job *job, int axis, int64_t index) {
    int64_t start = job->in[0].size[axis] + job->with.extend.unblended[axis];
    int64_t end = job->dst.size[axis] - job->with.extend.unblended[axis];
    if (index < start || index >= end)
        return index < start ? 0 : 1;
    real t = (real)(index - start + 1) / (real)(end - start + 1);
    return t * t * (3 - 2 * t);
}

SHARED_INLINE real TYPED(load_bordered)(const struct element_job *job, struct place place, int64_t row, int64_t col) {
    row = border_index(row, job->in[0].size[AXIS_ROW], job->with.extend.border);
    col = border_index(col, job->in[0].size[AXIS_COL], job->with.extend.border);
    if (row < 0 || col < 0)
        return (real)job->with.extend.border_value;
    return TYPED(load)(&job->in[0], place_at(place, row, col)).re;
}

/* in[0] in the first corner and its border in the margin, less its mean. in[1] is its sum. */
SHARED_INLINE number TYPED(rule_extend)(const struct element_job *job, struct place place) {
    int64_t row = place.at[AXIS_ROW], rows = job->in[0].size[AXIS_ROW];
    int64_t col = place.at[AXIS_COL], cols = job->in[0].size[AXIS_COL];
    real mean = (real)(scalar_for(&job->in[1], place) / (double)(rows * cols));
    if (row < rows && col < cols)
        return TYPED(make)(TYPED(load)(&job->in[0], place).re - mean, 0);
    real above = TYPED(leading_share)(job, AXIS_ROW, row);
    real left = TYPED(leading_share)(job, AXIS_COL, col);
    real value = 0;
    for (int corner = 0; corner < 4; corner++) {
        bool is_above = corner >= 2, is_left = corner % 2 == 1;
        real weight = (is_above ? above : 1 - above) * (is_left ? left : 1 - left);
        if (weight > 0)
            value += weight * (TYPED(load_bordered)(job, place, is_above ? row - job->dst.size[AXIS_ROW] : row,
                                                    is_left ? col - job->dst.size[AXIS_COL] : col) -
                               mean);
    }
    return TYPED(make)(value, 0);
}

/* The factor's gain at each bin, times in[0] if there is one. */
SHARED_INLINE number TYPED(rule_filter_gain)(const struct element_job *job, struct place place) {
    const struct filter_factor *filter = &job->with.filter;
    real gain = (real)filter_gain(filter, bin_frequency(place.at[AXIS_ROW], filter->rows),
                                  bin_frequency(place.at[AXIS_COL], filter->cols));
    return TYPED(make)(job->in[0].data ? gain * TYPED(load)(&job->in[0], place).re : gain, 0);
}

/* The power that differences of neighbours have at this bin. In a photograph, power falls as its inverse. */
SHARED_INLINE real TYPED(gradient_power)(const struct element_job *job, struct place bin) {
    const double pi = 3.14159265358979323846;
    real down = MATH(sin)((real)(pi * bin_frequency(bin.at[AXIS_ROW], job->with.roughness.rows)));
    real across = MATH(sin)((real)(pi * bin_frequency(bin.at[AXIS_COL], job->with.roughness.cols)));
    return 4 * (down * down + across * across);
}

/* How unlikely power is at each bin in a photograph with stripes. in[0] is the gain of the notches for them. */
SHARED_INLINE number TYPED(rule_notch_roughness)(const struct element_job *job, struct place place) {
    const real knee = (real)0.1; /* levelling off above 0.05 cycles per pixel lets few steps find the margin */
    real power = TYPED(gradient_power)(job, place);
    return TYPED(make)(TYPED(load)(&job->in[0], place).re * power / (power + knee), 0);
}

/* The same in a photograph that was blurred by the kernel whose spectrum is in[0], and then got noise. */
SHARED_INLINE number TYPED(rule_blur_roughness)(const struct element_job *job, struct place place) {
    number kernel = TYPED(load)(&job->in[0], place);
    real scene = 1 + (real)0.3 / (TYPED(gradient_power)(job, place) + (real)1e-4);
    real noise = (real)job->with.roughness.noise;
    return TYPED(make)(noise / ((kernel.re * kernel.re + kernel.im * kernel.im) * scene + noise), 0);
}
