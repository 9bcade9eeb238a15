/* The ways to correlate. Neither their choice nor their arithmetic depends on the thread count. */
#ifndef IMDFT_CPU_CONVOLVE_ALGORITHM_H
#define IMDFT_CPU_CONVOLVE_ALGORITHM_H

#include "cpu/cpu.h"

/* An algorithm's answer to a problem. */
struct proposal {
    double cycles;      /* on one thread; infinite if it declines */
    int64_t rows, cols; /* of the pieces it would work in */
    int64_t channels;   /* that it would take together: one, or all */
};

struct algorithm {
    const char *name;
    imdft_method method;
    struct proposal (*propose)(const imdft_ctx *ctx, const struct correlation *problem);
    imdft_status (*run)(imdft_ctx *ctx, const struct correlation *problem, const struct proposal *proposal);
};

extern const struct algorithm direct_algorithm, tiles_algorithm;

static inline int64_t kernel_rows(const struct correlation *problem) {
    return problem->kernel.size[AXIS_ROW];
}

static inline int64_t kernel_cols(const struct correlation *problem) {
    return problem->kernel.size[AXIS_COL];
}

static inline int64_t count_signals(const struct grid *grid) {
    return grid->size[AXIS_PLANE] * grid->size[AXIS_CHANNEL];
}

#endif
