/* The passes that the cuFFT baseline puts round its transforms, on the default stream. */
#ifndef IMDFT_BENCH_GPU_BASELINE_KERNELS_H
#define IMDFT_BENCH_GPU_BASELINE_KERNELS_H

#include <imdft/mat.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Real overlap-save tiles, one after another. `cols` is a multiple of 4. */
struct baseline_tiles {
    int rows, cols, kept_rows, kept_cols, top, left, across, count;
    void *samples, *spectra, *kernel_spectrum;
};

void baseline_gather(const imdft_mat *src, const struct baseline_tiles *tiles);
void baseline_multiply(imdft_type precision, const struct baseline_tiles *tiles);
void baseline_scatter(const struct baseline_tiles *tiles, const imdft_mat *dst);

#ifdef __cplusplus
}
#endif

#endif
