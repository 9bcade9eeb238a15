#include "cli/shell.h"
#include "reference/reference.h"
#include <math.h>

/* `text` must be just these numbers, with one character after each. */
static void expect_printed(const char *text, int count, const double *wanted, double tolerance) {
    const char *rest = text;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        double value = strtod(rest, &end);
        REQUIRE(end > rest && *end && fabs(value - wanted[i]) <= tolerance, "number %d is not %g: %s", i, wanted[i],
                text);
        rest = end + 1;
    }
    EXPECT(!*rest, "too much was printed: %s", text);
}

TEST(spectrum_is_the_centred_log_magnitude, ON_CPU) {
    enter_new_folder();
    struct values image = values_random(image_shape(9, 12, IMDFT_U8), 1);
    struct values with_alpha = values_random((struct shape){1, 9, 12, 4, IMDFT_U8}, 2);
    FOR_EACH_POSITION(at, with_alpha.shape)
        if (at.channel < 3)
            *values_at(with_alpha, at) = *values_at(image, at);
    put_values("in.png", with_alpha);
    shell_ok("imdft spectrum in.png out.npy; imdft spectrum in.png out.png; imdft spectrum in.png phase.npy --phase");

    unsigned axes = ALONG_ROWS | ALONG_COLS;
    struct values centred =
        reference_shift(reference_transform(values_as(image, IMDFT_F32), axes, FORWARD), axes, FORWARD);
    expect_near(file_values("out.npy"), reference_real_function(centred, reference_log_magnitude), 1e-3);
    ck_assert_double_eq_tol(*values_pixel(file_values("phase.npy"), 2, 3),
                            carg(values_get(centred, (struct position){.row = 2, .col = 3})), 1e-3);
    struct values picture = file_values("out.png");
    expect_shape(picture.shape, image.shape);
    ck_assert_double_eq(*values_pixel(picture, 4, 6), 255);
}

TEST(peaks_are_patterns_rather_than_content, ON_EVERY_BACKEND) {
    enter_new_folder();
    struct values image = values_uniform(image_shape(101, 128, IMDFT_F64), 1, 0, 4);
    FOR_EACH_POSITION(at, image.shape)
        *values_at(image, at) += hypot(at.row - 40, at.col - 70) < 25 ? 200 : at.col;
    put_values("in.npy", values_with_wave(values_with_wave(image, -0.123, 0.31, 6), 0, 32.5 / 128, 9));
    expect_printed(shell_ok("imdft spectrum in.npy --peaks 2"), 4, LIST(0, 32.5 / 128, 0.123, -0.31), 5e-4);
}

TEST(peaks_of_lines_and_flat_images, ON_CPU) {
    enter_new_folder();
    put_values("line.npy", values_with_wave(values_zero(image_shape(1, 50, IMDFT_F64)), 0, 0.2, 1));
    ck_assert_str_eq(shell_ok("imdft spectrum line.npy --peaks 1"), "0.000000,0.200000\n");
    put_values("flat.npy", values_constant(image_shape(9, 9, IMDFT_F64), 0.1));
    ck_assert_str_eq(shell_ok("imdft spectrum flat.npy --peaks 3; echo 1 | imdft spectrum /dev/stdin --peaks 1"), "");
}

/* What is left of a mean and of waves at 0.0625 and 0.25. */
static const struct {
    const char *words;
    double mean, slow, fast;
} filters[] = {
    {"--lowpass 0.1 --shape ideal", 1, 1, 0},
    {"--lowpass 0.25", 1, 0.9576032807, 0.5},
    {"--highpass 0.125 --shape butterworth --order 1", 0, 0.2, 0.8},
    {"--highpass 0.1 --shape ideal --keep-mean", 1, 0, 1},
    {"--bandpass 0.03,0.1 --shape ideal", 0, 1, 0},
    {"--notch -0.0625,0,0.005 --notch 0,0.25,0.005", 1, 0, 0},
};

static struct values two_waves(double mean, double slow, double fast) {
    struct values flat = values_constant(image_shape(32, 48, IMDFT_F64), mean);
    return values_with_wave(values_with_wave(flat, 0.0625, 0, slow), 0, 0.25, fast);
}

TEST_TABLE(filters_have_their_gains, ON_CPU, COUNT_OF(filters)) {
    enter_new_folder();
    put_values("in.npy", two_waves(1, 1, 1));
    char line[200];
    snprintf(line, sizeof line, "imdft filter in.npy out.npy --border wrap %s", filters[_i].words);
    shell_ok(line);
    expect_near(file_values("out.npy"), two_waves(filters[_i].mean, filters[_i].slow, filters[_i].fast), 1e-6);
}

TEST(deconvolve_undoes_a_blur_by_either_method, ON_CPU) {
    enter_new_folder();
    struct values image = two_waves(5, 1, 1);
    put_values("sharp.npy", image);
    shell_ok("imdft convolve sharp.npy soft.npy --kernel motion:3,0 --border wrap\n"
             "imdft deconvolve soft.npy wiener.npy --kernel motion:3,0 --border wrap --noise 1e-6\n"
             "imdft deconvolve soft.npy lucy.npy --kernel motion:3,0 --border wrap --iterations 80");
    expect_near(file_values("wiener.npy"), image, 1e-3);
    expect_near(file_values("lucy.npy"), image, 1e-2);
}

TEST(match_and_register_print_places, ON_EVERY_BACKEND) {
    enter_new_folder();
    struct values scene = values_random(image_shape(80, 90, IMDFT_U8), 1);
    struct values colour = values_zero((struct shape){1, 8, 11, 4, IMDFT_U8});
    FOR_EACH_POSITION(at, colour.shape)
        *values_at(colour, at) = at.channel < 3 ? *values_pixel(scene, 23 + at.row, 41 + at.col) : at.col;
    put_values("scene.png", scene);
    put_values("part.png", colour);
    expect_printed(shell_ok("imdft match scene.png part.png scores.npy"), 3, LIST(23, 41, 1), 1e-5);
    struct values scores = file_values("scores.npy");
    expect_shape(scores.shape, image_shape(73, 80, IMDFT_F32));
    ck_assert_double_eq_tol(*values_pixel(scores, 23, 41), 1, 1e-5);

    put_values("a.png", values_crop(scene, 10, 10, 64, 64));
    put_values("b.png", values_crop(scene, 7, 15, 64, 64));
    expect_printed(shell_ok("imdft register a.png b.png | cut -d ' ' -f 1,2"), 2, LIST(3, -5), 0.05);
}
