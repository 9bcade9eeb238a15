/* An axis with its border, as runs of evenly spaced pixels. */
#ifndef IMDFT_CPU_BORDER_RUNS_H
#define IMDFT_CPU_BORDER_RUNS_H

#include "core/border.h"

struct border_run {
    int64_t first; /* -1 for the constant */
    int64_t step, count;
};

/* The run that starts at `index`, cut off at `end`. */
static inline struct border_run border_run_from(int64_t index, int64_t end, int64_t length, imdft_border border) {
    struct border_run run = {border_index(index, length, border), 1, 1};
    bool is_inside = index >= 0 && index < length;
    if (!is_inside && (border == IMDFT_BORDER_CONSTANT || border == IMDFT_BORDER_REPLICATE || length == 1))
        run = (struct border_run){run.first, 0, index < 0 ? -index : INT64_MAX};
    else if (is_inside || border_index(index + 1, length, border) == run.first + 1)
        run.count = length - run.first;
    else if (border_index(index + 1, length, border) == run.first - 1)
        run = (struct border_run){run.first, -1, run.first + 1};
    run.count = min64(run.count, end - index);
    return run;
}

#endif
