/* Template matching against Pearson's coefficient, window by window. */
#include "spectral/scene.h"
#include <math.h>

static double window_pixel(struct values values, struct position corner, int index, int cols) {
    corner.row += index / cols;
    corner.col += index % cols;
    return *values_at(values, corner);
}

/* Measuring from the first pixel makes a flat window's deviations exactly 0. */
static double pearson(struct values src, struct values pattern, struct position at) {
    int cols = pattern.shape.cols, count = pattern.shape.rows * cols;
    long double covariance = 0, src_energy = 0, pattern_energy = 0;
    for (at.channel = 0; at.channel < src.shape.channels; at.channel++) {
        struct position origin = {.plane = at.plane, .channel = at.channel};
        long double src_sum = 0, pattern_sum = 0;
        for (int i = 0; i < count; i++) {
            long double s = window_pixel(src, at, i, cols) - *values_at(src, at);
            long double p = window_pixel(pattern, origin, i, cols) - *values_at(pattern, origin);
            src_sum += s, pattern_sum += p;
            covariance += s * p, src_energy += s * s, pattern_energy += p * p;
        }
        covariance -= src_sum * pattern_sum / count;
        src_energy -= src_sum * src_sum / count;
        pattern_energy -= pattern_sum * pattern_sum / count;
    }
    return src_energy == 0 || pattern_energy == 0 ? 0 : (double)(covariance / sqrtl(src_energy * pattern_energy));
}

static struct values checked_scores(struct values src, struct values pattern, double tolerance) {
    struct shape shape = {(int)max64(src.shape.planes, pattern.shape.planes), src.shape.rows - pattern.shape.rows + 1,
                          src.shape.cols - pattern.shape.cols + 1, 1, real_type_for(src.shape.type)};
    imdft_mat *dst = guarded_output(shape, PLACE_ODD);
    REQUIRE_OK(
        imdft_match_template(test_ctx(), guarded_input(src, PLACE_ODD), guarded_input(pattern, PLACE_ODD), dst, NULL));
    struct values got = guarded_result(dst), wanted = values_zero(shape);
    FOR_EACH_POSITION(at, shape)
        *values_at(wanted, at) = pearson(src, pattern, at);
    expect_near(got, wanted, tolerance);
    EXPECT(values_largest(got) <= 1, "a score is %.17g", values_largest(got));
    return got;
}

static const struct shape pairs[][2] = {
    {{1, 30, 41, 1, IMDFT_F32}, {1, 5, 4, 1, IMDFT_F32}},  {{1, 50, 61, 3, IMDFT_U8}, {1, 17, 26, 3, IMDFT_U8}},
    {{3, 9, 8, 2, IMDFT_S16}, {1, 3, 3, 2, IMDFT_F64}},    {{1, 9, 8, 1, IMDFT_F64}, {3, 2, 3, 1, IMDFT_U16}},
    {{2, 20, 19, 1, IMDFT_S32}, {2, 20, 19, 1, IMDFT_U8}}, {{1, 1, 900, 1, IMDFT_F64}, {1, 1, 300, 1, IMDFT_F64}},
    {{1, 70, 1, 1, IMDFT_F32}, {1, 16, 1, 1, IMDFT_F32}},  {{1, 4, 5, 1, IMDFT_F32}, {1, 1, 1, 1, IMDFT_F32}},
};

TEST_TABLE(scores_are_correlation_coefficients, ON_EVERY_BACKEND | SMOKE, COUNT_OF(pairs)) {
    checked_scores(values_random(pairs[_i][0], 1), values_random(pairs[_i][1], 2),
                   pairs[_i][0].type == IMDFT_F64 ? 1e-12 : 1e-7);
}

TEST(faint_texture_beside_a_flat_patch, ON_EVERY_BACKEND) {
    struct values src = values_zero(image_shape(256, 256, IMDFT_U8));
    FOR_EACH_POSITION(at, src.shape) {
        int y = at.row, x = at.col;
        *values_at(src, at) =
            200 + (y < 32 && x < 32 ? 0 : (7 * y * y + 3 * x * x + 5 * x * y + y + 2 * x + 1) % 251 % 3);
    }
    struct values scores = checked_scores(src, values_crop(src, 240, 240, 8, 8), 1e-7);
    expect_equal(values_crop(scores, 0, 0, 25, 25), values_zero(image_shape(25, 25, IMDFT_F32)));
    EXPECT(*values_pixel(scores, 240, 240) == 1, "the match scores %.9g", *values_pixel(scores, 240, 240));
    *values_pixel(scores, 240, 240) = 0;
    EXPECT(fabs(values_largest(scores) - 0.9786) < 1e-4, "the next best scores %g", values_largest(scores));
}

/* No one mean suits an image with a black and a saturated part as well. */
TEST(finds_the_peak_on_a_pedestal, ON_EVERY_BACKEND) {
    struct values src = values_uniform(image_shape(90, 120, IMDFT_U16), 1, 30000, 30003);
    FOR_EACH_POSITION(at, src.shape)
        if (at.col < 50)
            *values_at(src, at) = at.row < 30 ? 65535 : 0;
    struct values pattern = values_crop(src, 41, 77, 24, 24), scores = checked_scores(src, pattern, 2e-6);
    expect_equal(values_crop(scores, 0, 0, 7, 27), values_zero(image_shape(7, 27, IMDFT_F32)));
    imdft_mat *position = test_empty_mat();
    REQUIRE_OK(imdft_maximum(test_ctx(), owned_input(scores), NULL, position));
    expect_equal(mat_values(position), values_from(image_shape(1, 2, IMDFT_S32), (double[]){41, 77}));
}

TEST(a_flat_pattern_or_image_scores_zero, ON_EVERY_BACKEND) {
    struct shape large = image_shape(60, 70, IMDFT_F64), small = image_shape(21, 33, IMDFT_F64);
    const double levels[] = {0, 0.1, 1e9 / 7};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        checked_scores(values_random(large, 1), values_constant(small, levels[i]), 0);
        checked_scores(values_constant(large, levels[i]), values_random(small, 1), 0);
    }
}

TEST(a_nan_spoils_only_its_plane, ON_EVERY_BACKEND) {
    struct values src = values_random((struct shape){2, 3, 3, 1, IMDFT_F32}, 1);
    src.data[4] = NAN;
    checked_scores(src, values_random(image_shape(2, 2, IMDFT_F32), 2), 1e-7);
}

static imdft_mat *zeros(int planes, int rows, int cols, int channels) {
    return guarded_input(values_zero((struct shape){planes, rows, cols, channels, IMDFT_F32}), PLACE_DENSE);
}

TEST(refuses_patterns_that_do_not_fit, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *src = zeros(2, 4, 5, 1), *dst = test_empty_mat();
    EXPECT_REFUSED(imdft_match_template(ctx, src, zeros(1, 2, 6, 1), dst, NULL), "no larger");
    EXPECT_REFUSED(imdft_match_template(ctx, src, zeros(1, 2, 2, 3), dst, NULL), "channels");
    EXPECT_REFUSED(imdft_match_template(ctx, src, zeros(3, 2, 2, 1), dst, NULL), "planes");
    EXPECT_REFUSED(imdft_match_template(ctx, src, src, dst, &(imdft_match_options){.type = IMDFT_U8}), "f32 or f64");
    EXPECT_REFUSED(imdft_match_template(ctx, src, src, dst, &(imdft_match_options){.reserved[14] = 1}), "reserved");
    EXPECT(dst->data == NULL, "a refused call allocated its result");
}
