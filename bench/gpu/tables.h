/* The tables that the benchmark prints. `kernels` is a list such as "3,15,31x7". */
#ifndef IMDFT_BENCH_GPU_TABLES_H
#define IMDFT_BENCH_GPU_TABLES_H

#include "workload.h"
#include <string.h>

#define FOR_EACH_IN_LIST(item, list)                                                                                   \
    for (const char *item = (list); (item); (item) = strchr((item), ','), (item) = (item) ? (item) + 1 : NULL)

void print_convolution(imdft_ctx *ctx, struct extent size, const char *kernels, imdft_type type);
void print_cases(imdft_ctx *ctx, struct extent size, const char *kernels);
void print_bands(imdft_ctx *ctx, struct extent size, const char *kernels);
void print_operations(imdft_ctx *ctx, struct extent size);

#endif
