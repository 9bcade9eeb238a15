/* A pinned U8 image convolved under a memory limit, beside moving its bytes both ways at once. */
#include "tables.h"
#include <math.h>
#include <stdio.h>

enum { MEMORY_LIMIT = 256000000, TRANSFER_BYTES = 64 << 20, REPEATS = 3, CHECKED_COLS = 3 };

static void fill_with_noise(const imdft_mat *image) {
    uint32_t state = 1;
    uint8_t *bytes = image->data;
    for (size_t i = 0; i < image->plane_step; i += sizeof state) {
        state = state * 1664525U + 1013904223U;
        uint32_t mixed = state ^ state >> 15;
        memcpy(bytes + i, &mixed, i + sizeof mixed <= image->plane_step ? sizeof mixed : 1);
    }
}

static double time_transfers(const imdft_mat *src, const imdft_mat *dst) {
    cudaStream_t up, down;
    void *in, *out;
    must_cuda(cudaStreamCreate(&up));
    must_cuda(cudaStreamCreate(&down));
    must_cuda(cudaMalloc(&in, TRANSFER_BYTES));
    must_cuda(cudaMalloc(&out, TRANSFER_BYTES));
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = milliseconds_now();
        for (size_t done = 0; done < src->plane_step; done += TRANSFER_BYTES) {
            size_t bytes = src->plane_step - done < TRANSFER_BYTES ? src->plane_step - done : TRANSFER_BYTES;
            must_cuda(cudaMemcpyAsync(in, (char *)src->data + done, bytes, cudaMemcpyHostToDevice, up));
            must_cuda(cudaMemcpyAsync((char *)dst->data + done, out, bytes, cudaMemcpyDeviceToHost, down));
        }
        must_cuda(cudaDeviceSynchronize());
        best = fmin(best, milliseconds_now() - start);
    }
    must_cuda(cudaFree(in));
    must_cuda(cudaFree(out));
    must_cuda(cudaStreamDestroy(up));
    must_cuda(cudaStreamDestroy(down));
    return best;
}

/* Every row is checked, so every seam is: at the first, the last and a wandering column in turn. */
static double worst_error(const imdft_mat *src, const imdft_mat *kernel, const imdft_mat *dst) {
    double worst = 0;
    for (int row = 0; row < src->rows; row++) {
        const int cols[CHECKED_COLS] = {0, src->cols - 1, (int)((int64_t)row * 7919 % src->cols)};
        int col = cols[row % CHECKED_COLS];
        worst = fmax(worst, fabs(sample_at(dst, row, col) - fmin(direct_sum(src, kernel, row, col), UINT8_MAX)));
    }
    return worst;
}

static size_t free_device_bytes(void) {
    size_t free_bytes, total;
    must_cuda(cudaMemGetInfo(&free_bytes, &total));
    return free_bytes;
}

void print_bands(imdft_ctx *ctx, struct extent size, const char *kernels) {
    imdft_mat src = {0}, dst = {0};
    must(imdft_mat_create_pinned(ctx, &src, size.rows, size.cols, IMDFT_U8, 1));
    must(imdft_mat_create_pinned(ctx, &dst, size.rows, size.cols, IMDFT_U8, 1));
    fill_with_noise(&src);
    double transfers = time_transfers(&src, &dst);
    printf("%dx%d u8, pinned, under %d MB; moving it both ways at once takes %.1f ms\n", size.rows, size.cols,
           MEMORY_LIMIT / 1000000, transfers);
    printf(" kernel      ms   ratio  worst error  device MB  algorithm\n");
    must(imdft_ctx_set_memory_limit(ctx, MEMORY_LIMIT));
    FOR_EACH_IN_LIST(item, kernels) {
        imdft_mat kernel = noise_kernel(parse_extent(item), IMDFT_F32);
        imdft_convolve_options options = {.correlate = 1, .border = IMDFT_BORDER_CONSTANT, .type = IMDFT_U8};
        must(imdft_ctx_trim(ctx));
        size_t free_before = free_device_bytes();
        double best = INFINITY;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            double start = milliseconds_now();
            must(imdft_convolve(ctx, &src, &kernel, &dst, &options));
            best = fmin(best, milliseconds_now() - start);
        }
        printf("%3dx%-3d %7.1f %7.2f %12.3f %10.0f  %s\n", kernel.rows, kernel.cols, best, best / transfers,
               worst_error(&src, &kernel, &dst), (double)(free_before - free_device_bytes()) / 1e6,
               imdft_ctx_last_algorithm(ctx));
        imdft_mat_release(&kernel);
    }
    imdft_mat_release(&src);
    imdft_mat_release(&dst);
}
