/* Frequency filters against their gains on pure waves, and against convolution in space. */
#include "reference/reference.h"
#include "spectral/scene.h"
#include <math.h>

static struct values filtered(struct values src, imdft_filter_options options) {
    imdft_mat *mat = guarded_input(src, PLACE_ODD);
    imdft_mat *dst =
        guarded_output(with_type(src.shape, options.type ? options.type : real_type_for(src.shape.type)), PLACE_ODD);
    REQUIRE_OK(imdft_filter(test_ctx(), mat, dst, &options));
    expect_unchanged(mat);
    return guarded_result(dst);
}

static const imdft_notch on_the_wave = {0.12, -0.16, 0.01}, beside_the_wave = {-0.12, 0.2, 0.04};

/* The wave has 0.2 cycles per pixel. */
static const struct {
    imdft_filter_options options;
    double gain, mean_gain;
} gains[] = {
    {{.lowpass = 0.2}, 0.5, 1},
    {{.lowpass = 0.1}, 1.0 / 16, 1},
    {{.highpass = 0.1}, 15.0 / 16, 0},
    {{.highpass = 0.1, .keep_mean = 1}, 15.0 / 16, 1},
    {{.highpass = 0.1, .lowpass = 0.2}, 15.0 / 32, 0},
    {{.lowpass = 0.1, .shape = IMDFT_FILTER_BUTTERWORTH}, 1.0 / 17, 1},
    {{.lowpass = 0.1, .shape = IMDFT_FILTER_BUTTERWORTH, .order = 1}, 1.0 / 5, 1},
    {{.highpass = 0.4, .shape = IMDFT_FILTER_BUTTERWORTH, .order = 3}, 1.0 / 65, 0},
    {{.lowpass = 0.21, .shape = IMDFT_FILTER_BUTTERWORTH, .order = 100000}, 1, 1},
    {{.lowpass = 0.2, .shape = IMDFT_FILTER_IDEAL}, 1, 1},
    {{.lowpass = 0.199, .shape = IMDFT_FILTER_IDEAL}, 0, 1},
    {{.highpass = 0.19, .lowpass = 0.21, .shape = IMDFT_FILTER_IDEAL}, 1, 0},
    {{.highpass = 1e-300}, 1, 0},
    {{.notches = &on_the_wave, .notch_count = 1}, 0, 1},
    {{.notches = &beside_the_wave, .notch_count = 1}, 0.5, 1},
    {{.notches = &beside_the_wave, .notch_count = 1, .lowpass = 0.2}, 0.25, 1},
};

TEST_TABLE(a_wave_gets_the_documented_gain, ON_EVERY_BACKEND, COUNT_OF(gains)) {
    struct shape shape = image_shape(25, 75, IMDFT_F64);
    imdft_filter_options options = gains[_i].options;
    options.border = IMDFT_BORDER_WRAP;
    expect_near(filtered(values_with_wave(values_constant(shape, 3), 0.12, -0.16, 1), options),
                values_with_wave(values_constant(shape, 3 * gains[_i].mean_gain), 0.12, -0.16, gains[_i].gain), 1e-8);
}

static struct values gaussian_kernel(double cutoff) {
    double sigma = sqrt(log(2) / 2) / (M_PI * cutoff);
    int radius = (int)(6 * sigma);
    struct values kernel = values_zero(image_shape(2 * radius + 1, 2 * radius + 1, IMDFT_F64));
    FOR_EACH_POSITION(at, kernel.shape)
        *values_at(kernel, at) =
            exp(-pow(hypot(at.row - radius, at.col - radius) / sigma, 2) / 2) / (2 * M_PI * sigma * sigma);
    return kernel;
}

static const struct shape shapes[] = {{1, 101, 90, 1, IMDFT_F32},
                                      {2, 9, 14, 3, IMDFT_U8},
                                      {1, 1, 131, 1, IMDFT_S16},
                                      {1, 37, 1, 1, IMDFT_F64},
                                      {1, 1, 1, 2, IMDFT_U16}};

TEST_TABLE(a_gaussian_is_a_convolution_under_every_border, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    struct values src = values_uniform(shapes[_i], 1, 0, 255);
    for (imdft_border border = IMDFT_BORDER_DEFAULT; border <= IMDFT_BORDER_WRAP; border++) {
        test_case("border %d", border);
        imdft_convolve_options in_space = {.border = border, .border_value = 70};
        expect_near(filtered(src, (imdft_filter_options){.lowpass = 0.08, .border = border, .border_value = 70}),
                    reference_convolve(src, gaussian_kernel(0.08), &in_space), 2e-4);
    }
}

/* Mirroring by hand makes an image that really is periodic. */
TEST_TABLE(opposite_edges_do_not_bleed, ON_EVERY_BACKEND, IMDFT_FILTER_IDEAL + 1) {
    enum { COLS = 1201 };
    struct values ramp = values_zero(image_shape(1, COLS, IMDFT_F32));
    struct values mirrored = values_zero(image_shape(1, 2 * COLS - 2, IMDFT_F32));
    for (int col = 0; col < COLS; col++)
        ramp.data[col] = mirrored.data[col] = mirrored.data[(2 * COLS - 2 - col) % (2 * COLS - 2)] = col;
    imdft_filter_options options = {.lowpass = 0.05, .shape = _i};
    struct values padded = filtered(ramp, options);
    options.border = IMDFT_BORDER_WRAP;
    expect_near(padded, values_crop(filtered(mirrored, options), 0, 0, 1, COLS), _i == IMDFT_FILTER_IDEAL ? 0.1 : 0.01);
    EXPECT(filtered(ramp, options).data[0] > COLS / 3.0, "without padding the far edge should show");
}

static const imdft_notch stripes[] = {{0.113, 0.171, 0.015}, {0, 0.127, 0.015}, {0.31, -0.5, 0.015}};

TEST_TABLE(a_notch_clears_stripes_up_to_the_edges, ON_EVERY_BACKEND, COUNT_OF(stripes)) {
    struct scene scene = {.seed = 5, .softness = 4};
    struct values clean = scene_draw(scene, 120, 135);
    struct values striped =
        values_as(values_with_wave(scene_draw(scene, 120, 135), stripes[_i].fy, stripes[_i].fx, 40), IMDFT_F32);
    imdft_filter_options options = {.notches = &stripes[_i], .notch_count = 1};
    double error = scene_edge_error(filtered(striped, options), clean, 8);
    EXPECT(error < 3, "stripes of amplitude 40 left an error of %g near the edges", error);
}

TEST(takes_any_number_of_notches, ON_EVERY_BACKEND | SMOKE) {
    enum { COUNT = 19 };
    imdft_notch notches[COUNT];
    struct shape shape = image_shape(25, 75, IMDFT_F64);
    struct values src = values_with_wave(values_zero(shape), 0.4, 0.4, 1);
    for (int i = 0; i < COUNT; i++) {
        notches[i] = (imdft_notch){0.08, (i - 9) / 25.0, 0.002};
        src = values_with_wave(src, notches[i].fy, notches[i].fx, 1);
    }
    imdft_filter_options options = {.notches = notches, .notch_count = COUNT, .border = IMDFT_BORDER_WRAP};
    expect_near(filtered(src, options), values_with_wave(values_zero(shape), 0.4, 0.4, 1), 1e-10);
}

TEST(a_flat_image_stays_flat_in_place, ON_EVERY_BACKEND) {
    struct values flat = values_constant((struct shape){1, 9, 14, 3, IMDFT_U16}, 30000);
    imdft_mat *mat = guarded_input(flat, PLACE_ODD | ON_HOST);
    imdft_filter_options options = {
        .highpass = 0.1, .notches = stripes, .notch_count = 1, .keep_mean = 1, .type = IMDFT_U16};
    REQUIRE_OK(imdft_filter(test_ctx(), mat, mat, &options));
    expect_equal(guarded_result(mat), flat);
}

static const imdft_notch too_fine = {0.1, 12, 0.01}, no_radius = {0.1, 0.1, 0};

static const struct {
    imdft_filter_options options;
    const char *message;
} refusals[] = {
    {{.keep_mean = 1}, "no lowpass, highpass or notch"},
    {{.lowpass = 30}, "cycles per pixel"},
    {{.highpass = -0.1}, "highpass is -0.1"},
    {{.lowpass = NAN}, "lowpass"},
    {{.lowpass = 0.1, .highpass = 0.2}, "is empty"},
    {{.notch_count = 1}, "notches"},
    {{.notch_count = -1}, "notch_count"},
    {{.notches = &too_fine, .notch_count = 1}, "0.1,12"},
    {{.notches = &no_radius, .notch_count = 1}, "radius 0"},
    {{.lowpass = 0.1, .shape = 3}, "shape"},
    {{.lowpass = 0.1, .order = 2}, "Butterworth"},
    {{.lowpass = 0.1, .shape = IMDFT_FILTER_BUTTERWORTH, .order = -1}, "order is -1"},
    {{.lowpass = 0.1, .border = 6}, "border"},
    {{.lowpass = 0.1, .type = IMDFT_CF32}, "real"},
    {{.lowpass = 0.1, .reserved[9] = 1}, "reserved"},
};

TEST(refuses_bad_options, ON_EVERY_BACKEND) {
    struct values zeros = values_zero(image_shape(4, 5, IMDFT_F32));
    imdft_mat *src = guarded_input(zeros, PLACE_DENSE), *dst = guarded_output(zeros.shape, PLACE_DENSE);
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        EXPECT_REFUSED(imdft_filter(test_ctx(), src, dst, &refusals[i].options), refusals[i].message);
    EXPECT_REFUSED(imdft_filter(test_ctx(), src, dst, NULL), "no lowpass");
    expect_unchanged(dst);
}
