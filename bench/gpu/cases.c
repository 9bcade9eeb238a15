/* What borders, views, pixel types, batches and one-shot calls cost, against the plain F32 convolver. */
#include "tables.h"
#include <math.h>
#include <stdio.h>

enum { MOST_KERNELS = 32, BATCH = 256 };

struct variation {
    const char *name;
    imdft_type type;
    int channels, offset;
    imdft_border border;
    bool one_shot, batch;
};

static const struct variation VARIATIONS[] = {
    {.name = "plain, us"},
    {"replicate", .border = IMDFT_BORDER_REPLICATE},
    {"reflect", .border = IMDFT_BORDER_REFLECT},
    {"reflect101", .border = IMDFT_BORDER_REFLECT_101},
    {"wrap", .border = IMDFT_BORDER_WRAP},
    {"misaligned", .offset = 1},
    {"u8", .type = IMDFT_U8},
    {"u8 x3", .type = IMDFT_U8, .channels = 3},
    {"u8 x4", .type = IMDFT_U8, .channels = 4},
    {"u16", .type = IMDFT_U16},
    {"u16 x3", .type = IMDFT_U16, .channels = 3},
    {"u16 x4", .type = IMDFT_U16, .channels = 4},
    {"one-shot, +us", .one_shot = true},
    {"256 of 256x256, us", .batch = true},
};

struct one_shot {
    imdft_ctx *ctx;
    imdft_mat kernel;
    const imdft_convolve_options *options;
};

static void convolve_once(void *user, const imdft_mat *src, imdft_mat *dst) {
    const struct one_shot *call = user;
    must(imdft_convolve(call->ctx, src, &call->kernel, dst, call->options));
}

static double time_variation(struct workload *workload, const struct variation *variation, const imdft_mat *kernel) {
    imdft_convolve_options options = {.correlate = 1,
                                      .border = variation->border ? variation->border : IMDFT_BORDER_CONSTANT,
                                      .type = variation->type};
    struct one_shot call = {workload->ctx, {0}, &options};
    imdft_convolver *convolver;
    must(imdft_upload(workload->ctx, kernel, &call.kernel));
    must(imdft_convolver_create(workload->ctx, kernel, &options, &convolver));
    double time = variation->one_shot ? microseconds(workload, convolve_once, &call)
                                      : microseconds(workload, apply_convolver, convolver);
    imdft_convolver_destroy(convolver);
    imdft_mat_release(&call.kernel);
    /* Rounding noise near 128 to whole levels leaves a relative error of 0.002. */
    double allowed = variation->type ? 0.01 : 2e-6;
    return variation->border || relative_error(workload, kernel) <= allowed ? time : NAN;
}

static void print_row(imdft_ctx *ctx, struct extent size, const char *kernels, const struct variation *variation,
                      double plain[MOST_KERNELS]) {
    struct image_kind kind = {
        variation->batch ? (struct extent){BATCH, BATCH} : size, variation->type ? variation->type : IMDFT_F32,
        variation->channels ? variation->channels : 1, variation->batch ? BATCH : 1, variation->offset};
    struct workload workload = workload_create(ctx, kind);
    printf("%-19s", variation->name);
    int column = 0;
    FOR_EACH_IN_LIST(item, kernels) {
        imdft_mat kernel = noise_kernel(parse_extent(item), IMDFT_F32);
        double time = time_variation(&workload, variation, &kernel);
        if (variation == VARIATIONS)
            plain[column] = time;
        if (variation == VARIATIONS || variation->batch || variation->one_shot)
            printf("%8.1f", variation->one_shot ? time - plain[column] : time);
        else
            printf("%8.2f", time / kind.channels / plain[column]);
        imdft_mat_release(&kernel);
        if (++column == MOST_KERNELS)
            break;
    }
    printf("  %s\n", variation->batch ? imdft_ctx_last_algorithm(ctx) : "");
    workload_destroy(&workload);
}

void print_cases(imdft_ctx *ctx, struct extent size, const char *kernels) {
    double plain[MOST_KERNELS] = {0};
    printf("%dx%d, time per sample over the plain F32 convolver's; nan marks a wrong result\n%-19s", size.rows,
           size.cols, "kernel");
    FOR_EACH_IN_LIST(item, kernels) {
        printf("%8.*s", (int)strcspn(item, ","), item);
    }
    printf("\n");
    for (size_t i = 0; i < sizeof VARIATIONS / sizeof VARIATIONS[0]; i++)
        print_row(ctx, size, kernels, &VARIATIONS[i], plain);
}
