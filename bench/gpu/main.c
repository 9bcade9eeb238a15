#include "tables.h"
#include <stdio.h>

static const char USAGE[] = "usage: imdft_bench_gpu [TABLE [SIZES [KERNELS]]]\n"
                            "  f32, f64   convolution beside a copy, the cuFFT baseline and NPP (the default)\n"
                            "  cases      borders, views, pixel types, one-shot calls and batches\n"
                            "  bands      a pinned image that is larger than the memory limit\n"
                            "  operations the element-wise operations\n"
                            "for example: imdft_bench_gpu f32 1080x1920,2160x3840 3,15,31x7\n";

int main(int argc, char **argv) {
    const char *table = argc > 1 ? argv[1] : "f32";
    bool is_f64 = strcmp(table, "f64") == 0, is_cases = strcmp(table, "cases") == 0;
    bool is_bands = strcmp(table, "bands") == 0, is_operations = strcmp(table, "operations") == 0;
    if (argc > 4 || !(is_f64 || is_cases || is_bands || is_operations || strcmp(table, "f32") == 0)) {
        (void)fputs(USAGE, stderr);
        return 2;
    }
    const char *sizes = argc > 2 ? argv[2] : is_bands ? "50000" : "2160x3840";
    const char *kernels = argc > 3 ? argv[3] : is_bands ? "15,63" : "3,7,15,31,63,127,255";
    imdft_ctx *ctx;
    must(imdft_ctx_create("cuda", &ctx));
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%s\n", imdft_ctx_device_name(ctx));
    FOR_EACH_IN_LIST(item, sizes) {
        if (is_cases)
            print_cases(ctx, parse_extent(item), kernels);
        else if (is_bands)
            print_bands(ctx, parse_extent(item), kernels);
        else if (is_operations)
            print_operations(ctx, parse_extent(item));
        else
            print_convolution(ctx, parse_extent(item), kernels, is_f64 ? IMDFT_F64 : IMDFT_F32);
    }
    imdft_ctx_destroy(ctx);
    return 0;
}
