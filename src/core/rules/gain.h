/* The gains of the frequency filters. They are F64 in both precisions, so that an ideal filter cuts at one bin. */
#ifndef IMDFT_CORE_RULES_GAIN_H
#define IMDFT_CORE_RULES_GAIN_H

#include "core/element_job.h"
#include <math.h>

/* In cycles per pixel, of a bin on a whole or a halved axis. */
SHARED_INLINE double bin_frequency(int64_t bin, int64_t size) {
    return (double)(2 * bin > size ? bin - size : bin) / (double)size;
}

/* `fy` and `fx` are measured from the filter's centre. Frequencies that differ by 1 are the same. */
SHARED_INLINE double lowpass_gain(const struct filter_factor *filter, double fy, double fx, double cutoff) {
    double down = fabs(fy) > 0.5 ? 1 - fabs(fy) : fy;
    double across = fabs(fx) > 0.5 ? 1 - fabs(fx) : fx;
    down /= cutoff;
    across /= cutoff;
    double squared = down * down + across * across;
    if (filter->shape == IMDFT_FILTER_IDEAL)
        return squared <= 1 + 1e-12 ? 1 : 0; /* a bin on the cut-off passes, however it rounds */
    if (filter->shape == IMDFT_FILTER_GAUSSIAN)
        return squared < 64 ? exp2(-squared) : 0;
    double power = 1;
    for (int exponent = filter->order; exponent > 0; exponent /= 2) {
        power *= exponent % 2 ? squared : 1;
        squared *= squared;
    }
    return 1 / (1 + power);
}

SHARED_INLINE double filter_gain(const struct filter_factor *filter, double fy, double fx) {
    double gain = filter->lowpass > 0 ? lowpass_gain(filter, fy, fx, filter->lowpass) : 1;
    if (filter->highpass > 0)
        gain *= 1 - lowpass_gain(filter, fy, fx, filter->highpass);
    for (int i = 0; i < filter->notch_count; i++) {
        const imdft_notch *notch = &filter->notches[i];
        gain *= 1 - lowpass_gain(filter, fy - notch->fy, fx - notch->fx, notch->radius);
        gain *= 1 - lowpass_gain(filter, fy + notch->fy, fx + notch->fx, notch->radius);
    }
    return gain;
}

#endif
