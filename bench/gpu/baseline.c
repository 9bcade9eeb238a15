#include "baseline_kernels.h"
#include "peers.h"
#include <cufftXt.h>
#include <math.h>

enum { PADDED_SIZES = 7, SMALLEST_TILE = 64, LARGEST_TILE = 2048 };

struct baseline {
    struct baseline_tiles tiles;
    cufftHandle forward, inverse;
};

static void must_cufft(cufftResult result) {
    must_cuda(result == CUFFT_SUCCESS ? cudaSuccess : cudaErrorUnknown);
}

static void run(void *user, const imdft_mat *src, imdft_mat *dst) {
    const struct baseline *baseline = user;
    const struct baseline_tiles *tiles = &baseline->tiles;
    baseline_gather(src, tiles);
    must_cufft(cufftXtExec(baseline->forward, tiles->samples, tiles->spectra, CUFFT_FORWARD));
    baseline_multiply(src->type, tiles);
    must_cufft(cufftXtExec(baseline->inverse, tiles->spectra, tiles->samples, CUFFT_INVERSE));
    baseline_scatter(tiles, dst);
}

static struct baseline prepare(const imdft_mat *image, const imdft_mat *kernel, struct extent tile) {
    struct baseline_tiles tiles = {.rows = tile.rows,
                                   .cols = tile.cols,
                                   .kept_rows = tile.rows - kernel->rows + 1,
                                   .kept_cols = tile.cols - kernel->cols + 1,
                                   .top = kernel->rows / 2,
                                   .left = kernel->cols / 2};
    tiles.across = (image->cols + tiles.kept_cols - 1) / tiles.kept_cols;
    tiles.count = tiles.across * ((image->rows + tiles.kept_rows - 1) / tiles.kept_rows);
    size_t element = imdft_type_size(kernel->type), row_bytes = (size_t)tile.cols * element;
    size_t all_bytes = row_bytes * (size_t)tile.rows * (size_t)tiles.count;
    size_t spectrum_bytes = (row_bytes + 2 * element) * (size_t)tile.rows;
    must_cuda(cudaMalloc(&tiles.samples, all_bytes));
    must_cuda(cudaMalloc(&tiles.spectra, spectrum_bytes * (size_t)tiles.count));
    must_cuda(cudaMalloc(&tiles.kernel_spectrum, spectrum_bytes));

    struct baseline baseline = {.tiles = tiles};
    int size[] = {tile.rows, tile.cols};
    bool wide = kernel->type == IMDFT_F64;
    must_cufft(
        cufftPlanMany(&baseline.forward, 2, size, NULL, 1, 0, NULL, 1, 0, wide ? CUFFT_D2Z : CUFFT_R2C, tiles.count));
    must_cufft(
        cufftPlanMany(&baseline.inverse, 2, size, NULL, 1, 0, NULL, 1, 0, wide ? CUFFT_Z2D : CUFFT_C2R, tiles.count));
    must_cuda(cudaMemset(tiles.samples, 0, all_bytes));
    must_cuda(cudaMemcpy2D(tiles.samples, row_bytes, kernel->data, kernel->step, (size_t)kernel->cols * element,
                           (size_t)kernel->rows, cudaMemcpyHostToDevice));
    must_cufft(cufftXtExec(baseline.forward, tiles.samples, tiles.spectra, CUFFT_FORWARD));
    must_cuda(cudaMemcpy(tiles.kernel_spectrum, tiles.spectra, spectrum_bytes, cudaMemcpyDeviceToDevice));
    return baseline;
}

static void try_tile(struct workload *workload, const imdft_mat *kernel, struct extent tile, struct outcome *best) {
    struct baseline baseline = prepare(&workload->image, kernel, tile);
    double time = microseconds(workload, run, &baseline);
    must_cuda(cudaGetLastError());
    if (time < best->microseconds)
        *best = (struct outcome){time, relative_error(workload, kernel), tile};
    must_cufft(cufftDestroy(baseline.forward));
    must_cufft(cufftDestroy(baseline.inverse));
    must_cuda(cudaFree(baseline.tiles.samples));
    must_cuda(cudaFree(baseline.tiles.spectra));
    must_cuda(cudaFree(baseline.tiles.kernel_spectrum));
}

static int smooth_multiple(int least, int step) {
    for (int size = (least + step - 1) / step * step;; size += step) {
        int rest = size;
        for (int prime = 2; prime <= 7; prime++)
            while (rest % prime == 0)
                rest /= prime;
        if (rest == 1)
            return size;
    }
}

struct outcome time_baseline(struct workload *workload, const imdft_mat *kernel) {
    static const double MOST_PADDING = 1.27;
    struct outcome best = {.microseconds = INFINITY};
    struct extent least = {workload->image.rows + kernel->rows - 1, workload->image.cols + kernel->cols - 1};
    struct extent padded = {smooth_multiple(least.rows, 4), smooth_multiple(least.cols, 4)};
    for (int i = 0; i < PADDED_SIZES; i++) {
        try_tile(workload, kernel, padded, &best);
        padded = (struct extent){smooth_multiple(padded.rows + 1, 16), smooth_multiple(padded.cols + 1, 16)};
        if (padded.rows > least.rows * MOST_PADDING || padded.cols > least.cols * MOST_PADDING)
            break;
    }
    for (int side = SMALLEST_TILE; side <= LARGEST_TILE; side *= 2)
        if (side > 2 * kernel->rows && side > 2 * kernel->cols)
            try_tile(workload, kernel, (struct extent){side, side}, &best);
    return best;
}
