/* Times transforms through the public API, beside a bare planned cuFFT call on the same layout. */
#include "arguments.h"
#include "runners.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MATRICES, PLAN, CUFFT, RUNNERS, ROUNDS = 5, PITCH = 512, EXIT_USAGE = 2 };

static const double round_microseconds = 5000;

struct outcome {
    double microseconds[RUNNERS]; /* NaN where a runner cannot take the workload */
    double error;                 /* the worst runner's */
    char algorithm[32];
};

static double time_calls(struct runner *runner, int64_t calls) {
    must(imdft_ctx_sync(runner->workload->ctx));
    double start = milliseconds_now();
    for (int64_t call = 0; call < calls; call++)
        runner->run(runner);
    must(imdft_ctx_sync(runner->workload->ctx));
    return 1e3 * (milliseconds_now() - start) / (double)calls;
}

static double checked_error(struct workload *workload, struct runner *runner) {
    workload_reset(workload);
    runner->run(runner);
    double error = workload_error(workload);
    return isnan(error) ? INFINITY : error;
}

/* The runners take turns, and each keeps its best round. */
static struct outcome measure(struct workload *workload, struct runner runners[RUNNERS], int64_t repeats) {
    struct outcome outcome = {{NAN, NAN, NAN}, .error = 0};
    for (int i = 0; i < RUNNERS; i++)
        if (runners[i].run)
            outcome.error = fmax(outcome.error, checked_error(workload, &runners[i]));
    if (repeats == 0 && runners[PLAN].run)
        repeats = (int64_t)ceil(round_microseconds / time_calls(&runners[PLAN], 3));
    snprintf(outcome.algorithm, sizeof outcome.algorithm, "%s", imdft_ctx_last_algorithm(workload->ctx));
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < RUNNERS; i++)
            if (runners[i].run)
                outcome.microseconds[i] = fmin(outcome.microseconds[i], time_calls(&runners[i], repeats));
    return outcome;
}

static void print_figure(double figure, int decimals) {
    if (isnan(figure))
        printf(" %9s |", "");
    else
        printf(" %9.*f |", decimals, figure);
}

static void print_case(const struct arguments *arguments) {
    const imdft_plan_options *options = &arguments->options;
    int width = printf("| %s %s ", kind_names[options->kind], imdft_type_name(options->precision));
    if (options->batch > 1)
        width += printf("%" PRId64 " of ", options->batch);
    for (int axis = 0; axis < options->rank; axis++)
        width += printf("%s%" PRId64, axis ? "x" : "", options->size[axis]);
    width += printf("%s%s%s", arguments->pitched ? ", pitched" : "", options->in_place ? ", in place" : "",
                    options->overwrite_src ? ", overwrite" : "");
    printf("%*s |", width < 39 ? 39 - width : 0, "");
}

static void print_outcome(const struct outcome *outcome) {
    const double *times = outcome->microseconds;
    for (int i = 0; i < RUNNERS; i++)
        print_figure(times[i], 1);
    double ours = isnan(times[MATRICES]) ? times[PLAN] : times[MATRICES];
    double overhead = ours - times[CUFFT];
    print_figure(overhead, 1);
    print_figure(times[CUFFT] / ours, 2);
    const char *verdict = isnan(overhead) ? "" : overhead <= fmax(2, 0.05 * times[CUFFT]) ? "yes" : "NO";
    printf(" %-6s | %7.1e | %s |\n", verdict, outcome->error, outcome->algorithm);
}

static void pitch_side(const imdft_plan_options *options, bool is_real, int64_t *strides, int64_t *distance) {
    int last = options->rank - 1;
    int64_t pairs_in_pitch = PITCH / (2 * (int64_t)imdft_type_size(options->precision));
    int64_t pairs = options->kind >= IMDFT_R2C ? options->size[last] / 2 + 1 : options->size[last];
    int64_t stride = (pairs + pairs_in_pitch - 1) / pairs_in_pitch * pairs_in_pitch * (is_real ? 2 : 1);
    strides[last] = 1;
    for (int axis = last - 1; axis >= 0; axis--) {
        strides[axis] = stride;
        stride *= options->size[axis];
    }
    *distance = stride;
}

/* Whether every runner's result was right. */
static bool run_case(imdft_ctx *ctx, const struct arguments *arguments) {
    imdft_plan_options options = arguments->options;
    imdft_plan *checked = NULL;
    must(imdft_plan_create(ctx, &options, &checked));
    imdft_plan_destroy(checked);
    if (arguments->pitched) {
        pitch_side(&options, options.kind == IMDFT_R2C, options.src_strides, &options.src_distance);
        pitch_side(&options, options.kind == IMDFT_C2R, options.dst_strides, &options.dst_distance);
    }
    struct workload workload = workload_create(ctx, &options);
    struct runner runners[RUNNERS] = {matrix_runner(&workload), plan_runner(&workload), bare_cufft_runner(&workload)};
    struct outcome outcome = measure(&workload, runners, arguments->repeats);
    print_case(arguments);
    print_outcome(&outcome);
    for (int i = 0; i < RUNNERS; i++)
        if (runners[i].destroy)
            runners[i].destroy(&runners[i]);
    workload_destroy(&workload);
    /* Twice the documented accuracy, since these are only a few samples. */
    return outcome.error <= (options.precision == IMDFT_F64 ? 2e-13 : 4e-6);
}

static bool run_table(imdft_ctx *ctx, int64_t repeats) {
    static const struct {
        int rows, cols;
        bool pitched;
    } images[] = {{64, 64, false},   {512, 512, true},    {1081, 1921, true}, {2048, 2048, false}, {720, 1280, false},
                  {720, 1280, true}, {1080, 1920, false}, {1080, 1920, true}, {2160, 3840, false}, {2160, 3840, true}};
    static const imdft_plan_options kinds[] = {
        {.kind = IMDFT_R2C}, {.kind = IMDFT_C2R}, {.kind = IMDFT_C2R, .overwrite_src = 1}, {.kind = IMDFT_C2C_FORWARD}};
    bool all_right = true;
    for (size_t image = 0; image < sizeof images / sizeof *images; image++)
        for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
            struct arguments arguments = {kinds[kind], .repeats = repeats, .pitched = images[image].pitched};
            arguments.options.precision = IMDFT_F32;
            arguments.options.batch = 1;
            arguments.options.rank = 2;
            arguments.options.size[0] = images[image].rows;
            arguments.options.size[1] = images[image].cols;
            all_right &= run_case(ctx, &arguments);
        }
    return all_right;
}

int main(int argc, char **argv) {
    struct arguments arguments;
    if (!read_arguments(argc, argv, &arguments))
        return EXIT_USAGE;
    imdft_ctx *ctx = NULL;
    must(imdft_ctx_create(arguments.device, &ctx));
    printf(
        "%s; microseconds a call, the best of %d rounds on one pair of buffers.\n"
        "Overhead is imdft's time less cuFFT's, with a goal of at most 5%% or 2 microseconds. Speed-up is cuFFT's\n"
        "time over imdft's. For c2r without overwrite, cuFFT's time includes the copy that spares the source.\n\n"
        "| Transform                             |  Matrices |      Plan |     cuFFT |  Overhead |  Speed-up | Goal   "
        "|   Error | Algorithm |\n|---|--:|--:|--:|--:|--:|---|--:|---|\n",
        imdft_ctx_device_name(ctx), ROUNDS);
    bool all_right = arguments.options.rank ? run_case(ctx, &arguments) : run_table(ctx, arguments.repeats);
    imdft_ctx_destroy(ctx);
    if (!all_right)
        fputs("a result was wrong\n", stderr);
    return all_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
