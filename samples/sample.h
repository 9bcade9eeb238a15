/* What the samples share: stopping at the first failure, or for want of a GPU. */
#ifndef IMDFT_SAMPLES_SAMPLE_H
#define IMDFT_SAMPLES_SAMPLE_H

#include <imdft/imdft.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_SKIPPED = 77 };

static inline void must(imdft_status status) {
    if (status != IMDFT_OK) {
        fprintf(stderr, "%s\n", imdft_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline imdft_ctx *gpu_or_skip(void) {
    imdft_ctx *ctx = NULL;
    imdft_status status = imdft_ctx_create("cuda", &ctx);
    const char *required = getenv("IMDFT_REQUIRE_CUDA");
    if (status == IMDFT_ERROR_NO_DEVICE && !(required && strcmp(required, "1") == 0)) {
        printf("skipped: %s\n", imdft_last_error());
        exit(EXIT_SKIPPED);
    }
    must(status);
    return ctx;
}

#ifdef CUDART_VERSION
static inline void must_cuda(cudaError_t error) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}
#endif

#endif
