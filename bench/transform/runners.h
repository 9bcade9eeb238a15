/* The ways of running one workload. */
#ifndef IMDFT_BENCH_TRANSFORM_RUNNERS_H
#define IMDFT_BENCH_TRANSFORM_RUNNERS_H

#include "workload.h"

struct runner {
    void (*run)(struct runner *runner); /* NULL if this way cannot take the workload */
    void (*destroy)(struct runner *runner);
    const struct workload *workload;
    imdft_mat src, dst;
    imdft_dft_options options;
    imdft_plan *plan;
    int cufft_plan;
};

/* imdft_dft, imdft_idft or imdft_idft_real, where matrices describe both sides. */
struct runner matrix_runner(const struct workload *workload);
struct runner plan_runner(const struct workload *workload);

/* A planned cuFFT call and nothing else, except that a real inverse which must spare its source runs on a copy. */
struct runner bare_cufft_runner(const struct workload *workload);

#endif
