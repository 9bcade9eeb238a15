/* Correlation with a square kernel and a zero border, through a convolver. */
#include "bench.h"
#include <math.h>
#include <stdio.h>

enum { ROWS = 2160, COLS = 3840, CHECKED_PIXELS = 64 };
static const int kernel_sides[] = {3, 7, 15, 31, 63, 127, 255};
enum { KERNEL_COUNT = sizeof kernel_sides / sizeof kernel_sides[0] };

struct job {
    imdft_convolver *convolver;
    imdft_mat src, kernel, dst;
};

struct outcome {
    double time, error;
    char algorithm[64];
};

static void apply(void *state) {
    struct job *job = state;
    must(imdft_convolver_apply(job->convolver, &job->src, &job->dst));
}

static double direct_sum(const struct job *job, int row, int col, int channel) {
    int side = job->kernel.rows;
    double sum = 0;
    for (int i = 0; i < side * side; i++) {
        int y = row + i / side - side / 2;
        int x = col + i % side - side / 2;
        if (y >= 0 && y < job->src.rows && x >= 0 && x < job->src.cols)
            sum += part_at(&job->kernel, i) *
                   part_at(&job->src, ((size_t)y * job->src.cols + x) * job->src.channels + channel);
    }
    return sum;
}

/* At pixels from one corner to the other. */
static double largest_error(const struct job *job) {
    double largest = 0;
    for (int i = 0; i < CHECKED_PIXELS; i++) {
        int row = i * (job->dst.rows - 1) / (CHECKED_PIXELS - 1);
        int col = i * (job->dst.cols - 1) / (CHECKED_PIXELS - 1);
        int channel = i % job->dst.channels;
        double got = part_at(&job->dst, ((size_t)row * job->dst.cols + col) * job->dst.channels + channel);
        double error = fabs(got - direct_sum(job, row, col, channel));
        largest = isnan(error) ? INFINITY : fmax(largest, error);
    }
    return largest;
}

static struct outcome measure(int rows, int cols, imdft_type type, int channels, int side, int threads) {
    imdft_ctx *ctx = new_context(threads);
    struct job job = {.src = noise(1, rows, cols, type, channels), .kernel = noise(1, side, side, IMDFT_F32, 1)};
    must(imdft_convert(ctx, &job.kernel, &job.kernel, IMDFT_F32, 1.0 / (side * side), 0));
    imdft_convolve_options options = {.correlate = 1, .border = IMDFT_BORDER_CONSTANT, .type = type};
    must(imdft_convolver_create(ctx, &job.kernel, &options, &job.convolver));
    struct outcome outcome = {.time = best_time(apply, NULL, &job)};
    outcome.error = largest_error(&job);
    require_accuracy("convolution", outcome.error, type == IMDFT_U8 ? 0.501 : 1e-6);
    snprintf(outcome.algorithm, sizeof outcome.algorithm, "%s", imdft_ctx_last_algorithm(ctx));
    imdft_convolver_destroy(job.convolver);
    imdft_mat_release(&job.src);
    imdft_mat_release(&job.kernel);
    imdft_mat_release(&job.dst);
    imdft_ctx_destroy(ctx);
    return outcome;
}

static void for_each_kernel(const struct settings *settings, void (*print_row)(const struct settings *, int side)) {
    for (int i = 0; i < KERNEL_COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "%dx%d", kernel_sides[i], kernel_sides[i]);
        if (!is_selected(settings, name))
            continue;
        printf("%-8s", name);
        print_row(settings, kernel_sides[i]);
    }
}

static void print_against_peers(const struct settings *settings, int side) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "correlate %d %d %d", ROWS, COLS, side);
    struct outcome ours = {.time = NAN};
    double peers[3] = {NAN, NAN, NAN};
    for (int round = 0; round < settings->rounds; round++) {
        struct outcome outcome = measure(ROWS, COLS, IMDFT_F32, 1, side, settings->threads);
        if (!(ours.time < outcome.time))
            ours = outcome;
        time_python_peers(settings, arguments, peers, 3);
    }
    printf(" %8.2f", ours.time);
    print_peers(peers, 3, ours.time);
    printf(" %8.0e  %s\n", ours.error, ours.algorithm);
}

void bench_convolution(const struct settings *settings) {
    printf("\n%dx%d F32\n%-8s %8s %11s %11s %11s %11s %8s  %s\n", ROWS, COLS, "kernel", "imdft", "filter2D",
           "fftconvolve", "oaconvolve", "lead", "error", "algorithm");
    for_each_kernel(settings, print_against_peers);
}

static void print_scaling(const struct settings *settings, int side) {
    double usual = NAN;
    double alone = NAN;
    double colour = NAN;
    double large = NAN;
    for (int round = 0; round < settings->rounds; round++) {
        usual = fmin(usual, measure(ROWS, COLS, IMDFT_F32, 1, side, settings->threads).time);
        alone = fmin(alone, measure(ROWS, COLS, IMDFT_F32, 1, side, 1).time);
        colour = fmin(colour, measure(ROWS, COLS, IMDFT_U8, 3, side, settings->threads).time / 3);
        large = fmin(large, measure(ROWS * 10 / 3, COLS * 3, IMDFT_F32, 1, side, settings->threads).time);
    }
    printf(" %8.2f %14.2f %14.2f %14.2f\n", usual, alone / usual, colour / usual, large / usual);
}

void bench_scaling(const struct settings *settings) {
    printf("\nTimes over that of %dx%d F32\n%-8s %8s %14s %14s %14s\n", ROWS, COLS, "kernel", "imdft", "one thread",
           "U8 RGB sample", "10x pixels");
    for_each_kernel(settings, print_scaling);
}
