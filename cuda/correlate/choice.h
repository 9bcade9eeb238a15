/* Choosing a correlation algorithm. Each is a file that offers the tilings it can do, with an estimate of the time.
 * Estimates are microseconds on an H100, fitted to what tests/tuning/sweep_algorithms.c measures. */
#ifndef IMDFT_CUDA_CORRELATE_CHOICE_H
#define IMDFT_CUDA_CORRELATE_CHOICE_H

#include "correlate/tiling.h"

struct choice {
    const struct algorithm *algorithm;
    struct tiling tiling;
    int64_t tiles_at_once; /* in the work area; 0 without one */
    size_t bytes;          /* of scratch and spectra */
    double microseconds;
};

struct contest {
    const imdft_ctx *ctx;
    const struct correlation *problem;
    size_t room;
    struct choice best;
};

struct algorithm {
    const char *name;
    bool uses_fft;
    void (*offer)(struct contest *contest);
    imdft_status (*run)(imdft_ctx *ctx, const struct tile_batch *batch);
};

extern const struct algorithm direct_sum_algorithm, fused_tiles_algorithm, three_passes_algorithm,
    cufft_tiles_algorithm;

/* The blocks that a multiprocessor gets. */
double mean_share(const struct contest *contest, int64_t blocks);
double busiest_share(const struct contest *contest, int64_t blocks);

void contest_enter(struct contest *contest, const struct choice *choice);

imdft_status cuda_correlate(imdft_ctx *ctx, const struct correlation *problem);
const char *cuda_correlation_algorithm(int index);

#endif
