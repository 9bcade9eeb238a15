/* Calls imdft on pitched device memory that the program allocated, and goes on owning. */
#include <cuda_runtime_api.h>

#include "sample.h"

enum { ROWS = 300, COLS = 501 };

int main(void) {
    imdft_ctx *ctx = gpu_or_skip();
    static float pixels[ROWS][COLS];
    pixels[100][200] = 81;

    void *buffer = NULL;
    size_t pitch = 0, row_bytes = sizeof pixels[0];
    must_cuda(cudaMallocPitch(&buffer, &pitch, row_bytes, ROWS));
    must_cuda(cudaMemcpy2D(buffer, pitch, pixels, row_bytes, row_bytes, ROWS, cudaMemcpyHostToDevice));

    /* The matrix only describes the buffer: imdft never frees or reallocates it. */
    imdft_mat image = {0}, kernel = {0};
    must(imdft_mat_wrap(&image, buffer, ROWS, COLS, IMDFT_F32, 1, pitch));
    must(imdft_kernel_box(&kernel, 9));
    must(imdft_convolve(ctx, &image, &kernel, &image, NULL));

    /* The context and this copy both use the default stream, which keeps them in order. */
    must_cuda(cudaMemcpy2D(pixels, row_bytes, buffer, pitch, row_bytes, ROWS, cudaMemcpyDeviceToHost));
    float corner = pixels[104][204], outside = pixels[105][204];
    printf("the point became a 9x9 square: %.3f in its corner, %.3f below\n", corner, outside);

    imdft_mat_release(&kernel);
    imdft_ctx_destroy(ctx);
    must_cuda(cudaFree(buffer));
    return corner > 0.999 && corner < 1.001 && outside > -0.001 && outside < 0.001 ? EXIT_SUCCESS : EXIT_FAILURE;
}
