/* Correlation coefficients from sums over windows. A CF64 grid of "moments" holds sums and sums of squares. */
#ifndef IMDFT_CORE_RULES_MOMENTS_H
#define IMDFT_CORE_RULES_MOMENTS_H

#include "core/rules/places.h"
#include <math.h>

/* Of two windows, over all channels. "Energy" is the sum of squared deviations from each channel's mean. */
struct window_pair {
    double covariance;
    double energy[2], squares[2];
};

/* grids[0] holds the sums of products at `place`, grids[1] and [2] the moments at `place` and `second`. */
SHARED_INLINE struct window_pair compare_windows(const struct grid *grids, struct place place, struct place second,
                                                 double pixels) {
    struct window_pair pair = {0, {0, 0}, {0, 0}};
    for (int64_t channel = 0; channel < grids[0].size[AXIS_CHANNEL]; channel++) {
        place.at[AXIS_CHANNEL] = second.at[AXIS_CHANNEL] = channel;
        const double *moments[2] = {(const double *)grid_at(&grids[1], place),
                                    (const double *)grid_at(&grids[2], second)};
        pair.covariance += f64_at(&grids[0], place) - moments[0][0] * moments[1][0] / pixels;
        for (int side = 0; side < 2; side++) {
            pair.energy[side] += moments[side][1] - moments[side][0] * moments[side][0] / pixels;
            pair.squares[side] += moments[side][1];
        }
    }
    return pair;
}

/* The sum of squares over all channels. */
SHARED_INLINE double squares_at(const struct grid *moments, struct place place, int64_t channels) {
    double squares = 0;
    for (int64_t channel = 0; channel < channels; channel++)
        squares += ((const double *)grid_at(moments, place_with(place, AXIS_CHANNEL, channel)))[1];
    return squares;
}

/* Flat means lost in rounding: that of the window's own sums, or that which a transform spreads from the whole
 * image, whose sum of squares is given. */
SHARED_INLINE bool window_is_flat(const struct window_pair *pair, int side, double whole_squares) {
    return pair->energy[side] <= 1e-13 * pair->squares[side] + 1e-24 * whole_squares;
}

SHARED_INLINE double correlation_coefficient(const struct window_pair *pair, double first_whole, double second_whole) {
    if (isnan(pair->covariance))
        return pair->covariance;
    if (window_is_flat(pair, 0, first_whole) || window_is_flat(pair, 1, second_whole))
        return 0;
    double score = pair->covariance / (sqrt(pair->energy[0]) * sqrt(pair->energy[1]));
    return score > 1 ? 1 : score < -1 ? -1 : score;
}

#endif
