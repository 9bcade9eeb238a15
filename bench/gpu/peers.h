/* What imdft is measured against: the same correlation, with a zero border and plans made beforehand. */
#ifndef IMDFT_BENCH_GPU_PEERS_H
#define IMDFT_BENCH_GPU_PEERS_H

#include "workload.h"

struct outcome {
    double microseconds, error;
    struct extent tile;
};

/* The best way to compose cuFFT: the fastest of one padded transform, at up to seven sizes, and batched
 * overlap-save tiles of 64 to 2048. */
struct outcome time_baseline(struct workload *workload, const imdft_mat *kernel);

/* NaN where NPP is not installed or does not apply. */
struct outcome time_npp(struct workload *workload, const imdft_mat *kernel);

#endif
