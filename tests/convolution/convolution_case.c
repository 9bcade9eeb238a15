#include "convolution/convolution_case.h"

#include <math.h>

enum { FEWEST_PIXELS_OF_NOISE = 256 };

struct convolution_case plain_convolution(int rows, int cols, int kernel_rows, int kernel_cols) {
    return (struct convolution_case){.src = image_shape(rows, cols, IMDFT_F32),
                                     .kernel = image_shape(kernel_rows, kernel_cols, IMDFT_F32)};
}

struct convolution_case vary_convolution(struct convolution_case given, int number) {
    struct random random = {(uint64_t)number};
    given.src_place = number % PLACE_COUNT;
    given.dst_place = random_one_in(&random, 2) ? given.src_place : random_int(&random, 0, PLACE_COUNT - 1);
    given.kernel_place = random_int(&random, 0, PLACE_COUNT - 1) | (random_one_in(&random, 3) ? ON_HOST : 0);
    given.options.correlate = random_one_in(&random, 2);
    given.options.border = (imdft_border)(IMDFT_BORDER_CONSTANT + number % 5);
    given.options.border_value = random_one_in(&random, 2) ? 0 : 0.75;
    given.through_convolver = random_one_in(&random, 2);
    return given;
}

/* Weights that sum to about 0.9 and keep some contrast, so that most integer results neither saturate nor agree. */
static struct values kernel_for_integers(struct shape shape, uint64_t seed) {
    struct values kernel = values_uniform(with_type(shape, IMDFT_F64), seed, -1, 1);
    double taps = (double)shape.rows * shape.cols, mean = 0;
    size_t count = values_count(kernel);
    for (size_t i = 0; i < count; i++)
        mean += kernel.data[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        kernel.data[i] = (kernel.data[i] - mean) / sqrt(taps) + 0.9 / taps;
    return values_as(kernel, shape.type);
}

struct convolution convolution_prepare(struct convolution_case given) {
    uint64_t seed = (uint64_t)given.src.rows * 7919 + (uint64_t)given.kernel.cols * 31 + given.options.border;
    bool to_integers = given.options.type && type_is_integer(given.options.type);
    struct values src = to_integers && !type_is_integer(given.src.type) ? values_uniform(given.src, seed, -20, 280)
                                                                        : values_random(given.src, seed);
    if (type_is_integer(given.kernel.type))
        return convolution_prepare_values(given, src, values_uniform(given.kernel, seed + 1, -3, 5));
    return convolution_prepare_values(
        given, src, to_integers ? kernel_for_integers(given.kernel, seed + 1) : values_random(given.kernel, seed + 1));
}

static double largest_absolute_sum(struct values kernel) {
    struct shape signals = stack_shape(kernel.shape.planes, 1, 1, kernel.shape.channels, IMDFT_F64);
    struct values sums = values_zero(signals);
    FOR_EACH_POSITION(at, kernel.shape)
        *values_at(sums, (struct position){.plane = at.plane, .channel = at.channel}) += fabs(*values_at(kernel, at));
    return values_largest(sums);
}

static double work_accuracy(const struct convolution *convolution) {
    return fmin(accuracy_of(convolution->given.src.type), accuracy_of(convolution->wanted.shape.type));
}

/* Saturates as integers do, but keeps fractions, since a value near a half may round either way. */
static void allow_for_rounding(struct convolution *convolution) {
    struct values wanted = convolution->wanted;
    imdft_type type = wanted.shape.type;
    if (type == IMDFT_F32 && convolution->given.src.type == IMDFT_F64)
        convolution->tolerance += 0x1p-24 * values_largest(wanted);
    if (!type_is_integer(type))
        return;
    double low = round_to_type(-INFINITY, type), high = round_to_type(INFINITY, type);
    for (size_t i = 0, count = values_count(wanted); i < count; i++)
        wanted.data[i] = fmin(fmax(wanted.data[i], low), high);
    convolution->tolerance += 0.5;
}

static void describe(const struct convolution_case *given) {
    const imdft_convolve_options *options = &given->options;
    test_case("%s %s, kernel %s %s, type %d, %s, mode %d, border %d (%g), origin %d,%d, method %d, places %d %d %d%s",
              shape_text(given->src).text, imdft_type_name(given->src.type), shape_text(given->kernel).text,
              imdft_type_name(given->kernel.type), options->type, options->correlate ? "correlate" : "convolve",
              options->mode, options->border, options->border_value, options->origin_row, options->origin_col,
              options->method, given->src_place, given->kernel_place, given->dst_place,
              given->through_convolver ? ", convolver" : "");
}

struct convolution convolution_prepare_values(struct convolution_case given, struct values src, struct values kernel) {
    given.src = src.shape;
    given.kernel = kernel.shape;
    describe(&given);
    struct convolution convolution = {.given = given, .src_values = src, .kernel_values = kernel};
    convolution.wanted = reference_convolve(src, kernel, &given.options);
    convolution.tolerance = work_accuracy(&convolution) * largest_absolute_sum(kernel) *
                            fmax(values_largest(src), fabs(given.options.border_value));
    allow_for_rounding(&convolution);
    convolution.src = guarded_input(src, given.src_place);
    convolution.kernel = guarded_input(kernel, given.kernel_place);
    convolution.dst = guarded_output(convolution.wanted.shape, given.dst_place);
    return convolution;
}

imdft_status convolution_run(imdft_ctx *ctx, const struct convolution *convolution) {
    const imdft_convolve_options *options = &convolution->given.options;
    describe(&convolution->given);
    guarded_reset(convolution->dst);
    if (!convolution->given.through_convolver)
        return imdft_convolve(ctx, convolution->src, convolution->kernel, convolution->dst, options);
    imdft_convolver *convolver = NULL;
    TRY(imdft_convolver_create(ctx, convolution->kernel, options, &convolver));
    imdft_status status = imdft_convolver_apply(convolver, convolution->src, convolution->dst);
    imdft_convolver_destroy(convolver);
    return status;
}

/* A few pixels may nearly cancel, so the relative bound is for enough of them. */
static bool counts_as_noise(struct shape shape) {
    return (int64_t)shape.rows * shape.cols >= FEWEST_PIXELS_OF_NOISE;
}

void convolution_expect(const struct convolution *convolution, struct values got) {
    struct values wanted = convolution->wanted;
    if (expect_near(got, wanted, convolution->tolerance) && !type_is_integer(wanted.shape.type) &&
        counts_as_noise(convolution->given.src) && counts_as_noise(wanted.shape))
        expect_relative_l2(got, wanted, accuracy_of(wanted.shape.type));
}

static bool would_be_slow(const imdft_ctx *ctx, const struct convolution *convolution) {
    struct shape kernel = convolution->given.kernel;
    double products = (double)values_count(convolution->wanted) * kernel.rows * kernel.cols;
    return algorithm_is_direct(ctx) && products > (imdft_ctx_device(ctx) == IMDFT_HOST ? 5e8 : 2e10);
}

void convolution_check_every_algorithm(imdft_ctx *ctx, const struct convolution *convolution) {
    FOR_EACH_ALGORITHM(ctx) {
        int mark = test_mark();
        if (!would_be_slow(ctx, convolution) && algorithm_accepted(convolution_run(ctx, convolution)))
            convolution_expect(convolution, guarded_result(convolution->dst));
        test_unwind(mark);
    }
    expect_unchanged(convolution->src);
    expect_unchanged(convolution->kernel);
}

void check_convolution(struct convolution_case given) {
    int mark = test_mark();
    struct convolution convolution = convolution_prepare(given);
    convolution_check_every_algorithm(test_ctx(), &convolution);
    test_unwind(mark);
}

static void destroy_convolver(void *convolver) {
    imdft_convolver_destroy(convolver);
}

imdft_convolver *test_new_convolver(imdft_ctx *ctx, const imdft_mat *kernel, const imdft_convolve_options *options) {
    imdft_convolver *convolver = NULL;
    REQUIRE_OK(imdft_convolver_create(ctx, kernel, options, &convolver));
    test_defer(destroy_convolver, convolver);
    return convolver;
}
