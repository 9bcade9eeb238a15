/* The element-wise operations, which should each take about as long as moving their bytes. */
#include "tables.h"
#include <stdio.h>

enum operation { COPY, CONVERT, MULTIPLY, MUL_SPECTRUMS, FFTSHIFT, TRANSPOSE, SUM, OPERATION_COUNT };

static const char *const NAMES[] = {"copy",     "convert, scaled", "multiply", "mul_spectrums",
                                    "fftshift", "transpose",       "sum"};

struct step {
    imdft_ctx *ctx;
    enum operation operation;
    imdft_mat gains, own_result;
};

static imdft_mat as_complex(imdft_mat mat) {
    mat.type = IMDFT_CF32;
    mat.cols /= 2;
    mat.owner = NULL;
    return mat;
}

static void run(void *user, const imdft_mat *src, imdft_mat *dst) {
    struct step *step = user;
    imdft_ctx *ctx = step->ctx;
    imdft_mat spectrum = as_complex(*src), gains = as_complex(step->gains), product = as_complex(*dst);
    switch (step->operation) {
    case COPY: must(imdft_copy(ctx, src, dst)); break;
    case CONVERT: must(imdft_convert(ctx, src, dst, IMDFT_F32, 0.5, 1)); break;
    case MULTIPLY: must(imdft_multiply(ctx, src, &step->gains, dst, NULL)); break;
    case MUL_SPECTRUMS: must(imdft_mul_spectrums(ctx, &spectrum, &gains, &product, NULL)); break;
    case FFTSHIFT: must(imdft_fftshift(ctx, src, dst, IMDFT_AXES_2D)); break;
    case TRANSPOSE: must(imdft_transpose(ctx, src, &step->own_result)); break;
    default: must(imdft_sum(ctx, src, &step->own_result)); break;
    }
}

void print_operations(imdft_ctx *ctx, struct extent size) {
    struct workload workload = workload_create(ctx, (struct image_kind){size, IMDFT_F32, 1, 1, 0});
    struct step step = {.ctx = ctx};
    must(imdft_mat_create(ctx, &step.gains, size.rows, size.cols, IMDFT_F32, 1));
    must(imdft_convert(ctx, &workload.image, &step.gains, IMDFT_F32, 1, 0));
    printf("%dx%d f32, or cf32 of half the width; microseconds\n", size.rows, size.cols);
    for (step.operation = COPY; step.operation < OPERATION_COUNT; step.operation++)
        printf("%-16s %8.1f\n", NAMES[step.operation], microseconds(&workload, run, &step));
    imdft_mat_release(&step.gains);
    imdft_mat_release(&step.own_result);
    workload_destroy(&workload);
}
