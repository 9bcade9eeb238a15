/* imdft beside a device copy, the cuFFT baseline and NPP. */
#include "peers.h"
#include "tables.h"
#include <stdio.h>

static void copy(void *user, const imdft_mat *src, imdft_mat *dst) {
    (void)user;
    must_cuda(cudaMemcpyAsync(dst->data, src->data, src->plane_step, cudaMemcpyDeviceToDevice, NULL));
}

void print_convolution(imdft_ctx *ctx, struct extent size, const char *kernels, imdft_type type) {
    struct workload workload = workload_create(ctx, (struct image_kind){size, type, 1, 1, 0});
    printf("%dx%d %s, microseconds; a copy takes %.1f\n", size.rows, size.cols, imdft_type_name(type),
           microseconds(&workload, copy, NULL));
    printf(" kernel     imdft  error  baseline  error  its tile   ratio       NPP  algorithm\n");
    FOR_EACH_IN_LIST(item, kernels) {
        imdft_mat kernel = noise_kernel(parse_extent(item), type);
        imdft_convolver *convolver;
        must(imdft_convolver_create(
            ctx, &kernel, &(imdft_convolve_options){.correlate = 1, .border = IMDFT_BORDER_CONSTANT}, &convolver));
        double time = microseconds(&workload, apply_convolver, convolver), error = relative_error(&workload, &kernel);
        struct outcome baseline = time_baseline(&workload, &kernel), npp = time_npp(&workload, &kernel);
        printf("%3dx%-3d %9.1f  %.0e %9.1f  %.0e %4dx%-4d %7.2f %9.1f  %s\n", kernel.rows, kernel.cols, time, error,
               baseline.microseconds, baseline.error, baseline.tile.rows, baseline.tile.cols,
               baseline.microseconds / time, npp.microseconds, imdft_ctx_last_algorithm(ctx));
        imdft_convolver_destroy(convolver);
        imdft_mat_release(&kernel);
    }
    workload_destroy(&workload);
}
