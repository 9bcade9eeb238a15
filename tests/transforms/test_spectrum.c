/* Products, quotients, layouts and pictures of spectra. */
#include "reference/reference.h"
#include "support/support.h"
#include <math.h>

static struct values rounded(struct values values) {
    return values_as(values, values.shape.type);
}

enum way { MULTIPLY, MULTIPLY_AND_SCALE, DIVIDE, WAY_COUNT };
static const double scale = -0.3, lambda = 0.25;

static imdft_status combine(enum way way, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                            const imdft_mul_options *options) {
    if (way == MULTIPLY)
        return imdft_mul_spectrums(test_ctx(), a, b, dst, options);
    if (way == MULTIPLY_AND_SCALE)
        return imdft_mul_and_scale_spectrums(test_ctx(), a, b, dst, scale, options);
    return imdft_div_spectrums(test_ctx(), a, b, dst, lambda, options);
}

/* `a` and `b` are full spectra. They are packed as the options say, and dst is a third matrix, then a, then b. */
static void check_combinations(struct values a, struct values b, imdft_mul_options options, int place) {
    int mark = test_mark();
    imdft_mat *first = guarded_input(rounded(reference_pack(a, options.axes, options.layout)), place % PLACE_COUNT);
    imdft_mat *second = guarded_input(rounded(reference_pack(b, options.axes, options.layout)), PLACE_ODD);
    imdft_mat *dsts[] = {guarded_output(shape_of(first), place / 2 % PLACE_COUNT), first, second};
    for (int number = 0; number < 2 * WAY_COUNT; number++) {
        enum way way = (enum way)(number % WAY_COUNT);
        options.conj_b = number / WAY_COUNT;
        int into = (number + number / WAY_COUNT + place) % (shapes_equal(a.shape, b.shape) ? 3 : 2);
        test_case("%s by %s, way %d, conj %d, layout %d, axes %d, into %d", shape_text(a.shape).text,
                  shape_text(b.shape).text, way, options.conj_b, options.layout, options.axes, into);
        struct values wanted = way == DIVIDE ? reference_quotient(a, b, options.conj_b, lambda)
                                             : reference_product(a, b, options.conj_b, way == MULTIPLY ? 1 : scale);
        REQUIRE_OK(combine(way, first, second, dsts[into], &options));
        expect_relative_l2(guarded_result(dsts[into]), reference_pack(wanted, options.axes, options.layout),
                           accuracy_of(a.shape.type));
        guarded_reset(dsts[into]);
    }
    expect_unchanged(first);
    expect_unchanged(second);
    test_unwind(mark);
}

TEST_TABLE(complex_spectra_and_real_gains_with_broadcasts, ON_EVERY_BACKEND, 2 * 2 * 4) {
    struct shape a = stack_shape(3, 9, 37, 2, _i % 2 ? IMDFT_CF64 : IMDFT_CF32), b = a;
    b.type = _i / 2 % 2 ? real_type_for(a.type) : a.type;
    b.planes = _i / 4 % 2 ? 1 : a.planes;
    b.channels = _i / 8 ? 1 : a.channels;
    check_combinations(values_random(a, 1), values_random(b, 2), (imdft_mul_options){.layout = IMDFT_LAYOUT_FULL}, _i);
}

static const int sizes[][2] = {{4, 6}, {5, 7}, {4, 7}, {5, 6}, {1, 6}, {1, 7},
                               {6, 1}, {7, 1}, {1, 1}, {2, 2}, {3, 2}, {34, 70}};

static struct values spectrum_of_noise(struct shape real, imdft_axes axes, uint64_t seed) {
    return reference_transform(values_random(real, seed), reference_axes(axes), FORWARD);
}

static struct shape real_shape(int number) {
    return stack_shape(1 + number % 2, sizes[number][0], sizes[number][1], 1 + number % 3,
                       number % 4 == 3 ? IMDFT_F64 : IMDFT_F32);
}

TEST_TABLE(products_and_quotients_in_every_layout, ON_EVERY_BACKEND, COUNT_OF(sizes)) {
    struct shape a = real_shape(_i), b = _i % 5 ? a : image_shape(a.rows, a.cols, a.type);
    for (int axes = IMDFT_AXES_2D; axes <= IMDFT_AXES_COLS; axes++)
        for (int layout = axes ? IMDFT_LAYOUT_CCS : IMDFT_LAYOUT_HALF; layout <= IMDFT_LAYOUT_CCS; layout++) {
            imdft_mul_options options = {.layout = (imdft_layout)layout, .axes = (imdft_axes)axes};
            check_combinations(spectrum_of_noise(a, options.axes, 1), spectrum_of_noise(b, options.axes, 2), options,
                               _i + axes);
        }
}

TEST(division_by_zero_gives_zero_and_small_divisors_are_exact, ON_EVERY_BACKEND) {
    struct shape shape = image_shape(1, 4, IMDFT_CF32);
    imdft_mat *a = guarded_input(values_from(shape, (double[]){-5, 10, 1, 1, 1e-4, 0, 0, 0}), PLACE_DENSE);
    imdft_mat *b = guarded_input(values_from(shape, (double[]){3, 4, 0, 0, 1e-4, 0, 0, 0}), PLACE_DENSE);
    REQUIRE_OK(imdft_div_spectrums(test_ctx(), a, b, a, 0, NULL));
    expect_near(guarded_result(a), values_from(shape, (double[]){1, 2, 0, 0, 1, 0, 0, 0}), 1e-6);

    struct shape packed = image_shape(4, 4, IMDFT_F32);
    a = guarded_input(values_constant(packed, 1), PLACE_DENSE);
    REQUIRE_OK(imdft_div_spectrums(test_ctx(), a, guarded_input(values_zero(packed), PLACE_DENSE), a, 0,
                                   &(imdft_mul_options){.layout = IMDFT_LAYOUT_CCS}));
    expect_equal(guarded_result(a), values_zero(packed));
}

TEST_TABLE(every_layout_converts_to_every_other, ON_EVERY_BACKEND, COUNT_OF(sizes)) {
    struct shape real = real_shape(_i);
    for (int number = 0; number < 4 * 3 * 3; number++) {
        imdft_dft_options options = {.axes = (imdft_axes)(number / 9),
                                     .layout = (imdft_layout)(number % 3),
                                     .rows = real.rows,
                                     .cols = real.cols};
        imdft_layout to = (imdft_layout)(number / 3 % 3);
        if (options.axes == IMDFT_AXES_3D && (options.layout == IMDFT_LAYOUT_CCS || to == IMDFT_LAYOUT_CCS))
            continue;
        test_case("axes %d, layout %d to %d", options.axes, options.layout, to);
        struct values full = rounded(spectrum_of_noise(real, options.axes, 1)),
                      wanted = reference_pack(full, options.axes, to);
        imdft_mat *src = guarded_input(reference_pack(full, options.axes, options.layout), number % PLACE_COUNT);
        imdft_mat *dst = guarded_output(wanted.shape, _i % PLACE_COUNT);
        if (EXPECT_OK(imdft_convert_layout(test_ctx(), src, dst, to, &options)))
            expect_relative_l2(guarded_result(dst), wanted, accuracy_of(real.type));
    }
}

TEST_TABLE(magnitude_log_magnitude_and_phase, ON_EVERY_BACKEND, 2) {
    static const struct {
        imdft_status (*call)(imdft_ctx *, const imdft_mat *, imdft_mat *);
        double (*function)(double complex);
    } functions[] = {{imdft_magnitude, cabs}, {imdft_log_magnitude, reference_log_magnitude}, {imdft_phase, carg}};
    static const double complex awkward[] = {0, -1, 3e30 + 4e30 * I, 3e-30 - 4e-30 * I, 1e-9, -2 * I};
    struct values src = values_random(stack_shape(2, 5, 33, 2, _i ? IMDFT_CF64 : IMDFT_CF32), 1);
    for (size_t i = 0; i < COUNT_OF(awkward); i++)
        values_set(src, (struct position){.col = (int)i}, awkward[i]);
    src = rounded(src);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        test_case("function %zu", i);
        struct values wanted = reference_real_function(src, functions[i].function);
        imdft_mat *dst = guarded_output(wanted.shape, PLACE_ODD);
        REQUIRE_OK(functions[i].call(test_ctx(), guarded_input(src, PLACE_PITCHED), dst));
        struct values got = guarded_result(dst);
        for (size_t k = 0; k < values_count(got); k++)
            EXPECT(fabs(got.data[k] - wanted.data[k]) <= accuracy_of(src.shape.type) * fabs(wanted.data[k]),
                   "element %zu is %.17g, not %.17g", k, got.data[k], wanted.data[k]);
    }
}

TEST_TABLE(fftshift_and_back, ON_EVERY_BACKEND, COUNT_OF(sizes)) {
    struct shape shape = with_type(real_shape(_i), (imdft_type)(IMDFT_U8 + _i % IMDFT_CF64));
    shape.planes += 2;
    struct values src = values_random(shape, 1);
    imdft_mat *source = guarded_input(src, _i % PLACE_COUNT), *dst = guarded_output(shape, PLACE_ODD);
    for (int axes = IMDFT_AXES_2D; axes <= IMDFT_AXES_3D; axes++) {
        test_case("axes %d", axes);
        REQUIRE_OK(imdft_fftshift(test_ctx(), source, dst, (imdft_axes)axes));
        expect_equal(guarded_result(dst), reference_shift(src, reference_axes((imdft_axes)axes), FORWARD));
        REQUIRE_OK(imdft_ifftshift(test_ctx(), dst, dst, (imdft_axes)axes));
        expect_equal(guarded_result(dst), src);
    }
}

TEST(fftshift_of_five_is_numpys, ON_EVERY_BACKEND) {
    struct shape shape = image_shape(1, 5, IMDFT_S16);
    imdft_mat *mat = guarded_input(values_from(shape, (double[]){0, 1, 2, -2, -1}), PLACE_DENSE);
    REQUIRE_OK(imdft_fftshift(test_ctx(), mat, mat, IMDFT_AXES_2D));
    expect_equal(guarded_result(mat), values_from(shape, (double[]){-2, -1, 0, 1, 2}));
}

static imdft_mat *unset(int planes, int cols, int channels, imdft_type type) {
    return guarded_output(stack_shape(planes, 4, cols, channels, type), PLACE_DENSE);
}

TEST(wrong_requests_are_refused, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *a = unset(1, 5, 1, IMDFT_CF32), *real = unset(1, 5, 1, IMDFT_F32), *dst = test_empty_mat();
    imdft_mul_options ccs = {.layout = IMDFT_LAYOUT_CCS};
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(1, 6, 1, IMDFT_CF32), dst, NULL),
                   "mul_spectrums: a is 4x5 but b is 4x6");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(1, 1, 1, IMDFT_CF32), dst, NULL), "4x1");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(1, 5, 1, IMDFT_CF64), dst, NULL), "cf64");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(1, 5, 1, IMDFT_U8), dst, NULL), "u8");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(1, 5, 2, IMDFT_CF32), dst, NULL), "4x5x2");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, unset(2, 5, 1, IMDFT_CF32), dst, NULL), "2 planes");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, real, real, dst, NULL), "CCS");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, real, a, dst, &ccs), "cf32");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, a, dst, &(imdft_mul_options){.layout = 3}), "layout");
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, a, a, dst, &(imdft_mul_options){.reserved[8] = 1}), "reserved");
    ccs.axes = IMDFT_AXES_3D;
    EXPECT_REFUSED(imdft_mul_spectrums(ctx, real, real, dst, &ccs), "CCS");
    EXPECT_REFUSED(imdft_div_spectrums(ctx, a, a, dst, -1, NULL), "-1");
    EXPECT_REFUSED(imdft_div_spectrums(ctx, a, a, dst, NAN, NULL), "lambda");
    EXPECT_REFUSED(imdft_convert_layout(ctx, a, dst, IMDFT_LAYOUT_FULL, NULL), "8 or 9");
    EXPECT_REFUSED(imdft_convert_layout(ctx, a, dst, (imdft_layout)3, &(imdft_dft_options){.cols = 8}), "layout");
    EXPECT_REFUSED(
        imdft_convert_layout(ctx, a, dst, IMDFT_LAYOUT_FULL, &(imdft_dft_options){.cols = 8, .scale = IMDFT_SCALE_N}),
        "scale");
    EXPECT_REFUSED(
        imdft_convert_layout(ctx, a, dst, IMDFT_LAYOUT_CCS, &(imdft_dft_options){.cols = 8, .axes = IMDFT_AXES_3D}),
        "CCS");
    EXPECT_REFUSED(imdft_magnitude(ctx, real, dst), "f32");
    EXPECT_REFUSED(imdft_fftshift(ctx, a, dst, (imdft_axes)4), "axes");
    ck_assert_ptr_null(dst->data);
}
