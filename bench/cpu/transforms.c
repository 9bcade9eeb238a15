/* Transforms over every axis, out of place and unscaled. */
#include "bench.h"
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct transform_case cases[] = {
    {IMDFT_R2C, IMDFT_F32, 1, 1080, 1920},         {IMDFT_C2R, IMDFT_F32, 1, 1080, 1920},
    {IMDFT_R2C, IMDFT_F32, 1, 2160, 3840},         {IMDFT_C2R, IMDFT_F32, 1, 2160, 3840},
    {IMDFT_R2C, IMDFT_F32, 1, 4096, 4096},         {IMDFT_C2R, IMDFT_F32, 1, 4096, 4096},
    {IMDFT_R2C, IMDFT_F32, 1, 1081, 1921},         {IMDFT_C2R, IMDFT_F32, 1, 1081, 1921},
    {IMDFT_C2C_FORWARD, IMDFT_F32, 1, 1080, 1920}, {IMDFT_C2C_FORWARD, IMDFT_F32, 1, 2160, 3840},
    {IMDFT_C2C_FORWARD, IMDFT_F32, 1, 4096, 4096}, {IMDFT_C2C_FORWARD, IMDFT_F32, 1, 1081, 1921},
    {IMDFT_R2C, IMDFT_F64, 1, 1080, 1920},         {IMDFT_C2R, IMDFT_F64, 1, 1080, 1920},
    {IMDFT_R2C, IMDFT_F64, 1, 2160, 3840},         {IMDFT_C2R, IMDFT_F64, 1, 2160, 3840},
    {IMDFT_R2C, IMDFT_F64, 1, 4096, 4096},         {IMDFT_R2C, IMDFT_F64, 1, 1081, 1921},
    {IMDFT_C2C_FORWARD, IMDFT_F64, 1, 1080, 1920}, {IMDFT_C2C_FORWARD, IMDFT_F64, 1, 2160, 3840},
    {IMDFT_R2C, IMDFT_F32, 256, 256, 256},         {IMDFT_C2C_FORWARD, IMDFT_F32, 256, 256, 256},
    {IMDFT_R2C, IMDFT_F32, 1, 1, 1 << 20},         {IMDFT_C2C_FORWARD, IMDFT_F32, 1, 1, 1 << 20},
};

static const char *const kind_names[] = {
    [IMDFT_C2C_FORWARD] = "complex", [IMDFT_R2C] = "real", [IMDFT_C2R] = "inverse"};

struct job {
    const struct transform_case *shape;
    imdft_ctx *ctx;
    imdft_dft_options options;
    imdft_mat signal, spectrum;
};

static void forward(void *state) {
    struct job *job = state;
    must(imdft_dft(job->ctx, &job->signal, &job->spectrum, &job->options));
}

static void inverse(void *state) {
    struct job *job = state;
    must(imdft_idft_real(job->ctx, &job->spectrum, &job->signal, &job->options));
}

static double complex root(long power, long order) {
    return cexp(-2 * M_PI * I * (double)(power % order) / (double)order);
}

/* Of one bin, against its direct sum, in units of a bin's typical size. `gain` is what the signal has gained since. */
static double bin_error(const struct job *job, double gain) {
    const struct transform_case *shape = job->shape;
    const int plane = shape->planes / 3;
    const int row = shape->rows * 2 / 3;
    const int col = shape->cols / 5;
    bool is_complex = shape->kind == IMDFT_C2C_FORWARD;
    double complex *roots = malloc(shape->cols * sizeof *roots);
    if (!roots)
        return INFINITY;
    for (long x = 0; x < shape->cols; x++)
        roots[x] = root(x * col, shape->cols);
    /* The mean adds nothing to this bin but rounding errors. */
    double complex mean = gain * (is_complex ? 0.5 + 0.5 * I : 0.5);
    double complex sum = 0;
    size_t index = 0;
    for (long line = 0; line < (long)shape->planes * shape->rows; line++) {
        double complex line_sum = 0;
        for (long x = 0; x < shape->cols; x++, index++) {
            double complex value = is_complex
                                       ? part_at(&job->signal, 2 * index) + I * part_at(&job->signal, 2 * index + 1)
                                       : part_at(&job->signal, index);
            line_sum += (value - mean) * roots[x];
        }
        sum += line_sum * root(line / shape->rows * plane, shape->planes) * root(line % shape->rows * row, shape->rows);
    }
    free(roots);
    size_t bin = ((size_t)plane * shape->rows + row) * job->spectrum.cols + col;
    return cabs(part_at(&job->spectrum, 2 * bin) + I * part_at(&job->spectrum, 2 * bin + 1) - sum / gain) /
           sqrt((double)index);
}

/* What a first call on a new context takes beyond a later one: plans, scratch and threads. */
static double first_call_time(struct job *job, void (*run)(void *), int threads) {
    double best = INFINITY;
    for (int repeat = 0; repeat < 3; repeat++) {
        imdft_ctx_destroy(job->ctx);
        job->ctx = new_context(threads);
        double start = milliseconds_now();
        run(job);
        best = fmin(best, milliseconds_now() - start);
    }
    return best;
}

static void print_case(const struct settings *settings, const struct transform_case *shape, const char *name) {
    bool is_inverse = shape->kind == IMDFT_C2R;
    imdft_type complex_type = shape->precision == IMDFT_F32 ? IMDFT_CF32 : IMDFT_CF64;
    struct job job = {
        .shape = shape,
        .ctx = new_context(settings->threads),
        .options = {.axes = shape->planes > 1 ? IMDFT_AXES_3D : IMDFT_AXES_2D, .cols = shape->cols},
        .signal = noise(shape->planes, shape->rows, shape->cols,
                        shape->kind == IMDFT_C2C_FORWARD ? complex_type : shape->precision, 1),
    };
    forward(&job);
    double first = first_call_time(&job, is_inverse ? inverse : forward, settings->threads);
    double ours = NAN;
    double error = 0;
    double peers[3] = {NAN, NAN, NAN};
    for (int round = 0; round < settings->rounds; round++) {
        ours = fmin(ours, best_time(is_inverse ? inverse : forward, NULL, &job));
        if (round == 0)
            error = bin_error(&job, is_inverse ? (double)shape->planes * shape->rows * shape->cols : 1);
        if (settings->with_peers)
            peers[0] = fmin(peers[0], time_fftw(shape, is_inverse ? &job.spectrum : &job.signal,
                                                is_inverse ? &job.signal : &job.spectrum, settings->threads));
        time_python_peers(settings, name, peers + 1, 2);
    }
    require_accuracy(name, error, shape->precision == IMDFT_F32 ? 2e-6 : 1e-13);
    printf("%-26s %8.2f", name, ours);
    print_peers(peers, 3, ours);
    printf(" %8.1f %8.0e\n", fmax(first - ours, 0), error);
    imdft_mat_release(&job.signal);
    imdft_mat_release(&job.spectrum);
    imdft_ctx_destroy(job.ctx);
}

void bench_transforms(const struct settings *settings) {
    printf("\n%-26s %8s %11s %11s %11s %11s %8s %8s\n", "transform", "imdft", "FFTW", "OpenCV", "SciPy", "lead",
           "planning", "error");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const struct transform_case *shape = &cases[i];
        char name[64];
        snprintf(name, sizeof name, "%s %s %dx%dx%d", kind_names[shape->kind],
                 shape->precision == IMDFT_F32 ? "F32" : "F64", shape->planes, shape->rows, shape->cols);
        if (is_selected(settings, name))
            print_case(settings, shape, name);
    }
}
