#include "stretch.h"

#include <math.h>

struct range {
    double low, high;
};

static struct range range_of_type(imdft_type type) {
    switch (type) {
    case IMDFT_U8: return (struct range){0, UINT8_MAX};
    case IMDFT_U16: return (struct range){0, UINT16_MAX};
    case IMDFT_S16: return (struct range){INT16_MIN, INT16_MAX};
    case IMDFT_S32: return (struct range){INT32_MIN, INT32_MAX};
    default: return (struct range){0, 1};
    }
}

/* Over all planes and channels, so that colours keep their balance. NaN is passed over. */
static bool find_range(struct job *job, struct range *range) {
    imdft_mat lows = {0}, highs = {0};
    bool found = job_check(job, imdft_minimum(job->ctx, &job->result, &lows, NULL)) &&
                 job_check(job, imdft_maximum(job->ctx, &job->result, &highs, NULL));
    *range = (struct range){INFINITY, -INFINITY};
    for (size_t i = 0; found && i < (size_t)lows.planes * (size_t)lows.channels; i++) {
        range->low = fmin(range->low, ((const double *)lows.data)[i]);
        range->high = fmax(range->high, ((const double *)highs.data)[i]);
    }
    imdft_mat_release(&lows);
    imdft_mat_release(&highs);
    return found;
}

bool stretch_result(struct job *job, imdft_type type) {
    if (is_complex(job->result.type))
        return job_fail(job, "--normalize needs real values, but these are %s", imdft_type_name(job->result.type));
    struct range from, to = range_of_type(type);
    if (!find_range(job, &from))
        return false;
    if (!isfinite(from.high - from.low))
        return job_fail(job, "--normalize cannot stretch values that are infinite or all NaN");
    double scale = from.high > from.low ? (to.high - to.low) / (from.high - from.low) : 0;
    return job_convert(job, &job->result, type, scale, to.low - from.low * scale);
}
