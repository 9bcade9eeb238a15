/* Rules of registration. Except in channel_mean, their inputs are F64 and CF64. */
#include "core/rules/moments.h"
#include "core/rules/shift_fit.h"

/* Over in[0]'s channels. */
SHARED_INLINE number TYPED(rule_channel_mean)(const struct element_job *job, struct place place) {
    int64_t channels = job->in[0].size[AXIS_CHANNEL];
    real sum = 0;
    for (int64_t channel = 0; channel < channels; channel++)
        sum += TYPED(load)(&job->in[0], place_with(place, AXIS_CHANNEL, channel)).re;
    return TYPED(make)(sum / (real)channels, 0);
}

/* in[0]'s slope downwards in channel 0, and to the right in channel 1. */
SHARED_INLINE number TYPED(rule_gradient)(const struct element_job *job, struct place place) {
    int axis = place.at[AXIS_CHANNEL] == 0 ? AXIS_ROW : AXIS_COL;
    int64_t index = place_along(place, axis);
    int64_t before = max64(index - 1, 0), after = min64(index + 1, job->in[0].size[axis] - 1);
    double rise =
        f64_at(&job->in[0], place_with(place, axis, after)) - f64_at(&job->in[0], place_with(place, axis, before));
    return TYPED(make)((real)(after - before == 2 ? rise / 2 : rise), 0);
}

/* How alike two images are where they overlap at each shift; the middle place stands for none. in[0] has the sums
 * of products, in[1] the moments of b's part, and in[2] those of a's. The imaginary part is their correlation
 * coefficient. The real part, which ranks the shifts, also favours overlaps that hold most of the detail: else one
 * star that falls on another would be a perfect match. */
SHARED_INLINE number TYPED(rule_overlap_score)(const struct element_job *job, struct place place) {
    int64_t rows = job->dst.size[AXIS_ROW], cols = job->dst.size[AXIS_COL], channels = job->in[0].size[AXIS_CHANNEL];
    int64_t down = place.at[AXIS_ROW] - rows / 2, across = place.at[AXIS_COL] - cols / 2;
    double pixels = (double)(overlap_length(rows, down) * overlap_length(cols, across));
    struct window_pair pair = compare_windows(job->in, place, place, pixels);
    struct place middle = place_at(place, rows / 2, cols / 2);
    double b_whole = squares_at(&job->in[1], middle, channels), a_whole = squares_at(&job->in[2], middle, channels);
    double score = correlation_coefficient(&pair, b_whole, a_whole);
    if (!(score > 0))
        return TYPED(make)(0, score <= 0 ? 0 : (real)score);
    double detail = pair.squares[0] / b_whole * (pair.squares[1] / a_whole);
    double area = pixels / (double)(rows * cols); /* of shifts that fit equally well, the least */
    return TYPED(make)((real)(score * pow(detail, 0.07) * (0.99 + 0.01 * area)), (real)score);
}

/* A shift to refine. With in[1], it is that S32 position among the overlap scores in[0]. Else it is the shift
 * in[0], found on smaller images, scaled up. */
SHARED_INLINE number TYPED(rule_start_shift)(const struct element_job *job, struct place place) {
    double down, across, peak;
    if (job->in[1].data) {
        int64_t row = *(const int32_t *)grid_at(&job->in[1], place_at(place, 0, 0));
        int64_t col = *(const int32_t *)grid_at(&job->in[1], place_at(place, 0, 1));
        int64_t middle_row = job->in[0].size[AXIS_ROW] / 2, middle_col = job->in[0].size[AXIS_COL] / 2;
        peak = ((const double *)grid_at(&job->in[0], place_at(place, row, col)))[1];
        down = (double)(row - middle_row);
        across = (double)(col - middle_col);
    } else {
        peak = shift_field(&job->in[0], place, SHIFT_PEAK);
        down = shift_field(&job->in[0], place, SHIFT_ROWS) * job->with.start.row_scale;
        across = shift_field(&job->in[0], place, SHIFT_COLS) * job->with.start.col_scale;
    }
    int64_t field = place.at[AXIS_COL];
    if (!(peak > 0)) /* 0 or NaN, which every result then is */
        return TYPED(make)(field == SHIFT_SETTLED ? 1 : (real)peak, 0);
    return TYPED(make)((real)(field == SHIFT_ROWS   ? down
                              : field == SHIFT_COLS ? across
                              : field == SHIFT_PEAK ? peak
                                                    : 0),
                       0);
}

/* in[0] moved back by the shift in[1]. */
SHARED_INLINE number TYPED(rule_warp)(const struct element_job *job, struct place place) {
    const struct grid *shift = &job->in[1];
    if (shift_field(shift, place, SHIFT_SETTLED) != 0)
        return TYPED(make)(0, 0);
    double down = shift_field(shift, place, SHIFT_ROWS), across = shift_field(shift, place, SHIFT_COLS);
    return TYPED(make)((real)interpolate(&job->in[0], place, down, across), 0);
}

/* In each channel, one product of two channels of the fit in[0], summed down a band of the overlap at shift in[1]. */
SHARED_INLINE number TYPED(rule_fit_products)(const struct element_job *job, struct place place) {
    const struct grid *fit = &job->in[0], *shift = &job->in[1];
    if (shift_field(shift, place, SHIFT_SETTLED) != 0)
        return TYPED(make)(0, 0);
    struct span rows = overlap_span(fit->size[AXIS_ROW], shift_field(shift, place, SHIFT_ROWS));
    struct span cols = overlap_span(fit->size[AXIS_COL], shift_field(shift, place, SHIFT_COLS));
    if (place.at[AXIS_COL] < cols.first || place.at[AXIS_COL] >= cols.end)
        return TYPED(make)(0, 0);
    int64_t i = 0, j = place.at[AXIS_CHANNEL];
    while (j >= FIT_CHANNELS)
        j -= FIT_CHANNELS - ++i;
    const char *column = grid_at(fit, place_with(place_with(place, AXIS_ROW, 0), AXIS_CHANNEL, 0));
    int64_t top = place.at[AXIS_ROW] * FIT_BAND;
    double sum = 0;
    for (int64_t row = max64(top, rows.first); row < min64(top + FIT_BAND, rows.end); row++) {
        const double *pixel = (const double *)(column + row * fit->stride[AXIS_ROW]);
        sum += pixel[i] * pixel[j];
    }
    return TYPED(make)((real)sum, 0);
}

/* The shift in[0] after one step of the fit whose sums of products are in[1]. */
SHARED_INLINE number TYPED(rule_step_shift)(const struct element_job *job, struct place place) {
    const double longest = 1, settled_below = 1e-3; /* pixels */
    int field = (int)place.at[AXIS_COL];
    double old = shift_field(&job->in[0], place, field);
    if (field == SHIFT_PEAK || shift_field(&job->in[0], place, SHIFT_SETTLED) != 0)
        return TYPED(make)((real)old, 0);
    double coefficients[FIT_TERMS];
    solve_fit(&job->in[1], place, coefficients);
    double gain = coefficients[FIT_A];
    double down = -coefficients[FIT_DOWN] / gain, across = -coefficients[FIT_ACROSS] / gain;
    double length = hypot(down, across);
    bool failed = !(gain > 0 && length < (double)INFINITY);
    if (field == SHIFT_SETTLED)
        return TYPED(make)(failed || length < settled_below ? 1 : 0, 0);
    double step = (field == SHIFT_ROWS ? down : across) * (length > longest ? longest / length : 1);
    return TYPED(make)((real)(failed ? old : old + step), 0);
}
