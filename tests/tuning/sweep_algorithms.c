/* Times every GPU algorithm and tile beside the automatic choice. Its lines are what the estimates are fitted to:
 *     imdft_sweep_algorithms f32|f64 SIZES KERNELS */
#include "core/context.h"
#include "core/error.h"
#include "correlate/fused_tiles.h"
#include "correlate/three_passes.h"
#include "tables.h"
#include <math.h>
#include <stdio.h>

enum { MOST_DIRECT_TAPS = 640, MOST_WASTE = 6 };

struct trial {
    struct workload *workload;
    imdft_mat kernel;
    double best;
    char best_name[64];
};

/* NaN if it declines. */
static double time_algorithm(struct trial *trial, const char *name) {
    imdft_ctx *ctx = trial->workload->ctx;
    imdft_convolver *convolver;
    imdft_mat src = {0}, dst = {0};
    must(imdft_convolver_create(ctx, &trial->kernel, &(imdft_convolve_options){.border = IMDFT_BORDER_CONSTANT},
                                &convolver));
    must(imdft_mat_planes(&trial->workload->sources, &src, 0, 1));
    must(imdft_mat_planes(&trial->workload->results, &dst, 0, 1));
    ctx->forced_algorithm = name;
    double time = NAN;
    if (imdft_convolver_apply(convolver, &src, &dst) == IMDFT_OK) {
        time = microseconds(trial->workload, apply_convolver, convolver);
        printf("time,%s,%d,%d,%d,%d,%s%s,%.2f\n", imdft_type_name(src.type), src.rows, src.cols, trial->kernel.rows,
               trial->kernel.cols, name ? "" : "auto ", imdft_ctx_last_algorithm(ctx), time);
    }
    ctx->forced_algorithm = NULL;
    imdft_convolver_destroy(convolver);
    imdft_mat_release(&src);
    imdft_mat_release(&dst);
    return time;
}

static void try_algorithm(struct trial *trial, const char *name) {
    double time = time_algorithm(trial, name);
    if (time < trial->best) {
        trial->best = time;
        (void)snprintf(trial->best_name, sizeof trial->best_name, "%s", name);
    }
}

/* Tiles that are nearly all overlap take long to time, and never win. */
static void try_tile(struct trial *trial, const char *algorithm, int rows, int cols) {
    char name[sizeof trial->best_name];
    (void)snprintf(name, sizeof name, "%s %dx%d", algorithm, rows, cols);
    if (rows > trial->kernel.rows &&
        MOST_WASTE * (rows - trial->kernel.rows) * (cols - trial->kernel.cols) > rows * cols)
        try_algorithm(trial, name);
}

static double compare_with_best(struct workload *workload, struct extent size) {
#define SIZE_ENTRY(rows, cols, ...) {rows, cols},
    static const struct extent fused[] = {FOR_EACH_FUSED_TILE(SIZE_ENTRY)},
                               lines[] = {FOR_EACH_LINE_LENGTH(SIZE_ENTRY)};
    struct trial trial = {workload, noise_kernel(size, workload->sources.type), INFINITY, ""};
    if (size.rows * size.cols <= MOST_DIRECT_TAPS)
        try_algorithm(&trial, "direct");
    for (size_t i = 0; i < COUNT_OF(fused); i++)
        try_tile(&trial, "tiles", fused[i].rows, fused[i].cols);
    /* Where one launch is far ahead, three are timed once, not at every size. */
    double one_launch = trial.best;
    bool is_close = time_algorithm(&trial, "three passes") < 1.6 * one_launch;
    for (size_t i = 0; i < COUNT_OF(lines) && is_close; i++)
        for (size_t j = 0; j < COUNT_OF(lines); j++)
            try_tile(&trial, "three passes", lines[i].rows, lines[j].cols);
    if (is_close)
        try_algorithm(&trial, "cufft tiles");
    double automatic = time_algorithm(&trial, NULL);
    printf("kernel %3dx%-3d %7.1f %-23s %5.2f of %s\n", size.rows, size.cols, automatic,
           imdft_ctx_last_algorithm(workload->ctx), automatic / trial.best, trial.best_name);
    imdft_mat_release(&trial.kernel);
    return automatic / trial.best;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        (void)fputs("usage: imdft_sweep_algorithms f32|f64 1080x1920,256 3,15,31x7\n", stderr);
        return 2;
    }
    imdft_ctx *ctx;
    must(imdft_ctx_create("cuda", &ctx));
    imdft_type type = strcmp(argv[1], "f64") == 0 ? IMDFT_F64 : IMDFT_F32;
    FOR_EACH_IN_LIST(size, argv[2]) {
        struct workload workload = workload_create(ctx, (struct image_kind){parse_extent(size), type, 1, 1, 0});
        double worst = 0;
        FOR_EACH_IN_LIST(kernel, argv[3]) {
            worst = fmax(worst, compare_with_best(&workload, parse_extent(kernel)));
        }
        printf("image %dx%d: the automatic choice takes at most %.2f of the best\n", workload.image.rows,
               workload.image.cols, worst);
        workload_destroy(&workload);
    }
    imdft_ctx_destroy(ctx);
    return 0;
}
