#include "bench.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_REPEATS = 5, LEAST_MILLISECONDS = 300 };

void require_accuracy(const char *name, double error, double bound) {
    if (!(error <= bound)) {
        fprintf(stderr, "%s: the error is %g, above %g\n", name, error, bound);
        exit(1);
    }
}

bool is_selected(const struct settings *settings, const char *name) {
    return strstr(name, settings->only) != NULL;
}

imdft_ctx *new_context(int threads) {
    imdft_ctx *ctx = NULL;
    must(imdft_ctx_create("cpu", &ctx));
    must(imdft_ctx_set_threads(ctx, threads));
    return ctx;
}

imdft_mat noise(int planes, int rows, int cols, imdft_type type, int channels) {
    imdft_mat mat = {0};
    must(imdft_mat_create_planes(NULL, &mat, planes, rows, cols, type, channels));
    size_t parts = type == IMDFT_CF32 || type == IMDFT_CF64 ? 2 : 1;
    uint64_t state = 1;
    for (size_t i = 0; i < parts * planes * rows * cols * channels; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (type == IMDFT_U8)
            ((uint8_t *)mat.data)[i] = (uint8_t)(state >> 56);
        else if (type == IMDFT_F32 || type == IMDFT_CF32)
            ((float *)mat.data)[i] = (float)(state >> 40) * 0x1p-24F;
        else
            ((double *)mat.data)[i] = (double)(state >> 11) * 0x1p-53;
    }
    return mat;
}

double part_at(const imdft_mat *continuous, size_t index) {
    if (continuous->type == IMDFT_U8)
        return ((const uint8_t *)continuous->data)[index];
    if (continuous->type == IMDFT_F32 || continuous->type == IMDFT_CF32)
        return ((const float *)continuous->data)[index];
    return ((const double *)continuous->data)[index];
}

double best_time(void (*run)(void *), void (*prepare)(void *), void *state) {
    double best = INFINITY;
    double end = milliseconds_now() + LEAST_MILLISECONDS;
    for (int repeat = 0; repeat < LEAST_REPEATS || milliseconds_now() < end; repeat++) {
        if (prepare)
            prepare(state);
        double start = milliseconds_now();
        run(state);
        best = fmin(best, milliseconds_now() - start);
    }
    return best;
}

static void print_figure(double figure) {
    if (isnan(figure))
        printf(" %11s", "-");
    else
        printf(" %11.2f", figure);
}

void print_peers(const double *times, int count, double ours) {
    double fastest = NAN;
    for (int i = 0; i < count; i++) {
        print_figure(times[i]);
        fastest = fmin(fastest, times[i]);
    }
    print_figure(fastest / ours);
}
