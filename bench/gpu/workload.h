/* Images to convolve on the GPU, a timer, and a check of what was timed. Any failure ends the program. */
#ifndef IMDFT_BENCH_GPU_WORKLOAD_H
#define IMDFT_BENCH_GPU_WORKLOAD_H

#include "../common.h"
#include <cuda_runtime_api.h>

void must_cuda(cudaError_t error);

struct extent {
    int rows, cols;
};

/* "2160x3840", or "15" for 15x15. */
struct extent parse_extent(const char *text);

struct image_kind {
    struct extent size;
    imdft_type type;
    int channels, planes;
    int offset; /* in pixels: not 0 makes views that start off every alignment */
};

/* Copies of one noise image and as many results, which are used in turn so that no call finds its own in L2. */
struct workload {
    imdft_ctx *ctx;
    imdft_mat image; /* on the host, F64 */
    imdft_mat sources, results;
    int copies, turn;
};

struct workload workload_create(imdft_ctx *ctx, struct image_kind kind);
void workload_destroy(struct workload *workload);

/* Noise from `low` to `high`, rounded as `type` holds it; on the host, as F64. */
imdft_mat noise(struct image_kind kind, double low, double high);

/* Noise that sums to about 1. On the host, of this type. */
imdft_mat noise_kernel(struct extent size, imdft_type type);

typedef void (*timed_call)(void *user, const imdft_mat *src, imdft_mat *dst);

/* `user` is an imdft_convolver. */
void apply_convolver(void *user, const imdft_mat *src, imdft_mat *dst);

/* The median, over seven runs, of the mean of calls queued back to back. Results start out as NaN. */
double microseconds(struct workload *workload, timed_call call, void *user);

/* One result of the last plane and channel, by the direct sum of a correlation with a zero border. */
double direct_sum(const imdft_mat *image, const imdft_mat *kernel, int row, int col);
double sample_at(const imdft_mat *mat, int row, int col);

/* Relative L2 error of the last timed result against direct_sum, at its corners and a spread of other pixels. */
double relative_error(struct workload *workload, const imdft_mat *kernel);

#endif
