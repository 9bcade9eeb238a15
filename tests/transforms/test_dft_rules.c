/* What the transforms promise beyond their values: identities, working in place, and refusals. */
#include "transforms/transform_case.h"
#include <math.h>

static const struct shape shapes[] = {
    {1, 64, 96, 1, IMDFT_CF32}, {1, 131, 45, 1, IMDFT_CF32}, {1, 50, 77, 1, IMDFT_CF64}};

static struct values spectrum_of(struct values src) {
    imdft_mat *dst = guarded_output(src.shape, PLACE_PITCHED);
    REQUIRE_OK(imdft_dft(test_ctx(), guarded_input(src, PLACE_PITCHED), dst, NULL));
    return guarded_result(dst);
}

static double complex phase_ramp(struct shape shape, struct position at, int rows, int cols) {
    return cexp(
        -2 * M_PI * I *
        ((double)(at.row * rows % shape.rows) / shape.rows + (double)(at.col * cols % shape.cols) / shape.cols));
}

TEST_TABLE(an_impulse_gives_a_plane_wave, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    struct values impulse = values_zero(shapes[_i]), wave = values_zero(shapes[_i]);
    *values_pixel(impulse, 7, 30) = 1;
    FOR_EACH_POSITION(at, wave.shape)
        values_set(wave, at, phase_ramp(wave.shape, at, 7, 30));
    expect_relative_l2(spectrum_of(impulse), wave, accuracy_of(wave.shape.type));
}

TEST_TABLE(the_transform_is_linear, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    struct shape shape = shapes[_i];
    struct values a = values_random(shape, 1), b = values_random(shape, 2), mixed = values_zero(shape);
    struct values spectrum_a = spectrum_of(a), spectrum_b = spectrum_of(b), wanted = values_zero(shape);
    FOR_EACH_POSITION(at, shape) {
        values_set(mixed, at, 2 * values_get(a, at) + (1 - 3 * I) * values_get(b, at));
        values_set(wanted, at, 2 * values_get(spectrum_a, at) + (1 - 3 * I) * values_get(spectrum_b, at));
    }
    expect_relative_l2(spectrum_of(mixed), wanted, accuracy_of(shape.type));
}

TEST_TABLE(a_shift_turns_the_phases, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    struct shape shape = shapes[_i];
    struct values src = values_random(shape, 1), shifted = values_zero(shape), wanted = spectrum_of(src);
    FOR_EACH_POSITION(at, shape) {
        struct position to = {.row = (at.row + 5) % shape.rows, .col = (at.col + 11) % shape.cols};
        values_set(shifted, to, values_get(src, at));
        values_set(wanted, at, values_get(wanted, at) * phase_ramp(shape, at, 5, 11));
    }
    expect_relative_l2(spectrum_of(shifted), wanted, accuracy_of(shape.type));
}

static double energy(struct values values) {
    long double sum = 0;
    for (size_t i = 0; i < values_count(values); i++)
        sum += (long double)values.data[i] * values.data[i];
    return (double)sum;
}

TEST_TABLE(energy_is_kept, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    struct shape shape = shapes[_i];
    struct values src = values_random(shape, 1);
    double ratio = energy(spectrum_of(src)) / (energy(src) * shape.rows * shape.cols);
    EXPECT(fabs(ratio - 1) <= accuracy_of(shape.type), "the ratio of the energies is %.17g", ratio);
}

TEST_TABLE(dst_may_be_the_source, ON_EVERY_BACKEND, 4) {
    struct shape shape = stack_shape(2, 12, 15, 1 + _i % 2, IMDFT_F32);
    for (int number = 0; number < 3 * 3 * 2; number++) {
        struct transform_case given = {.call = (enum transform_call)(number % 3), .shape = shape};
        given.options = (imdft_dft_options){
            .axes = (imdft_axes)_i, .layout = (imdft_layout)(number / 3 % 3), .scale = IMDFT_SCALE_N};
        if (given.options.axes == IMDFT_AXES_3D && given.options.layout == IMDFT_LAYOUT_CCS)
            continue;
        if (number >= 9 && given.call != CALL_IDFT_REAL)
            given.shape.type = IMDFT_CF32;
        struct transform_data data = transform_prepare(given);
        bool fits = shapes_equal(data.src.shape, data.wanted.shape);
        imdft_mat *mat = fits ? guarded_input(data.src, number % PLACE_COUNT) : owned_input(data.src);
        if (EXPECT_OK(transform_call(test_ctx(), &data.given, mat, mat)))
            transform_expect(&data, fits ? guarded_result(mat) : mat_values(mat));
    }
}

/* As cuFFT and FFTW work in place: the real rows lie at the start of the complex ones. */
TEST_TABLE(real_data_may_share_its_spectrums_rows, ON_EVERY_BACKEND, 3) {
    static const int sizes[][2] = {{30, 64}, {21, 45}, {720, 1280}};
    struct transform_data data =
        transform_prepare((struct transform_case){.shape = image_shape(sizes[_i][0], sizes[_i][1], IMDFT_F32)});
    imdft_mat *spectrum = guarded_output(data.wanted.shape, PLACE_DENSE), real = *spectrum;
    real.type = IMDFT_F32;
    real.cols = data.src.shape.cols;
    mat_store(&real, data.src);
    REQUIRE_OK(imdft_dft(test_ctx(), &real, spectrum, NULL));
    transform_expect(&data, guarded_result(spectrum));
    REQUIRE_OK(
        imdft_idft_real(test_ctx(), spectrum, &real, &(imdft_dft_options){.cols = real.cols, .scale = IMDFT_SCALE_N}));
    expect_relative_l2(mat_values(&real), data.src, accuracy_of(IMDFT_F32));
}

TEST(the_halved_size_alone_is_enough, ON_EVERY_BACKEND) {
    static const struct transform_case cases[] = {
        {CALL_IDFT_REAL, {1, 4, 7, 1, IMDFT_F32}, .options.cols = 7},
        {CALL_IDFT_REAL, {1, 7, 1, 1, IMDFT_F32}, .options.rows = 7},
        {CALL_IDFT_REAL, {1, 6, 3, 1, IMDFT_F32}, .options = {.rows = 6, .axes = IMDFT_AXES_COLS}},
        {CALL_IDFT_REAL, {1, 4, 1, 1, IMDFT_F32}, .options = {.cols = 1, .axes = IMDFT_AXES_ROWS}},
        {CALL_IDFT_REAL, {3, 4, 6, 1, IMDFT_F32}, .options = {.cols = 6, .axes = IMDFT_AXES_3D}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct transform_data data = transform_prepare(cases[i]);
        imdft_mat *dst = test_empty_mat();
        if (EXPECT_OK(transform_call(test_ctx(), &cases[i], guarded_input(data.src, PLACE_DENSE), dst)))
            transform_expect(&data, mat_values(dst));
    }
}

TEST(wrong_requests_are_refused, ON_EVERY_BACKEND) {
    static const struct {
        enum transform_call call;
        imdft_type type; /* of a 4x6 source */
        imdft_dft_options options;
        const char *said;
    } wrong[] = {{CALL_DFT, IMDFT_F32, {.axes = 4}, "axes"},
                 {CALL_DFT, IMDFT_F32, {.layout = 3}, "layout"},
                 {CALL_IDFT, IMDFT_CF32, {.scale = 3}, "scale"},
                 {CALL_DFT, IMDFT_F32, {.reserved[7] = 1}, "reserved"},
                 {CALL_DFT, IMDFT_F32, {.rows = -2}, "-2"},
                 {CALL_DFT, IMDFT_F32, {.nonzero_rows = -1}, "nonzero_rows"},
                 {CALL_IDFT, IMDFT_CF32, {.nonzero_rows = 2}, "nonzero_rows"},
                 {CALL_DFT, IMDFT_F32, {.axes = IMDFT_AXES_ROWS, .rows = 5}, "5"},
                 {CALL_DFT, IMDFT_F32, {.axes = IMDFT_AXES_COLS, .cols = 7}, "7"},
                 {CALL_DFT, IMDFT_F32, {.planes = 3}, "3"},
                 {CALL_DFT, IMDFT_F32, {.axes = IMDFT_AXES_3D, .layout = IMDFT_LAYOUT_CCS}, "CCS"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {0}, "10 or 11"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.cols = 12}, "10 or 11"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.cols = 6}, "10 or 11"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.axes = IMDFT_AXES_COLS}, "6 or 7"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.cols = 10, .rows = 5}, "5"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.cols = 10, .nonzero_rows = 2}, "nonzero_rows"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.layout = IMDFT_LAYOUT_FULL, .cols = 10}, "10"},
                 {CALL_IDFT_REAL, IMDFT_CF32, {.layout = IMDFT_LAYOUT_CCS}, "cf32"},
                 {CALL_IDFT_REAL, IMDFT_F32, {.cols = 10}, "f32"},
                 {CALL_IDFT_REAL, IMDFT_F32, {.layout = IMDFT_LAYOUT_CCS, .axes = IMDFT_AXES_3D}, "CCS"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        struct transform_case given = {
            .call = wrong[i].call, .shape = image_shape(4, 6, wrong[i].type), .options = wrong[i].options};
        imdft_mat *dst = test_empty_mat();
        EXPECT_REFUSED(transform_call(test_ctx(), &given, guarded_output(given.shape, PLACE_DENSE), dst),
                       wrong[i].said);
        EXPECT(!dst->data, "dst was allocated");
    }
}

TEST(the_next_fast_size_is_the_least_one, ON_CPU) {
    for (int size = 0, wanted = 1; size <= 100000; size++) {
        wanted = wanted < size ? reference_fast_size(size) : wanted;
        REQUIRE(imdft_next_fast_size(size) == wanted, "%d gave %d, not %d", size, imdft_next_fast_size(size), wanted);
    }
    ck_assert_int_eq(imdft_next_fast_size(2125764000), 2125764000);
    ck_assert_int_eq(imdft_next_fast_size(2125764001), 0);
    ck_assert_int_eq(imdft_next_fast_size(INT32_MAX), 0);
    ck_assert_int_eq(imdft_next_fast_size(-1), 0);
}
