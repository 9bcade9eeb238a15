/* Registration against pictures drawn at known shifts. */
#include "spectral/scene.h"
#include <math.h>

static const double PROMISED_ERROR = 0.05;

static struct values registered(struct values a, struct values b) {
    struct shape shape = {(int)max64(a.shape.planes, b.shape.planes), 1, 3, 1, IMDFT_F64};
    imdft_mat *shift = guarded_output(shape, PLACE_ODD);
    REQUIRE_OK(imdft_register(test_ctx(), guarded_input(a, PLACE_ODD), guarded_input(b, PLACE_PITCHED), shift, NULL));
    return guarded_result(shift);
}

/* Gives the error. */
static double expect_shift(const double *got, double down, double across) {
    double error = hypot(got[0] - down, got[1] - across);
    EXPECT(error <= PROMISED_ERROR, "got %.3f %.3f, not %.3f %.3f", got[0], got[1], down, across);
    EXPECT(got[2] > 0.5 && got[2] <= 1, "the peak is %g", got[2]);
    return error;
}

/* The second exposure has another gain and offset. Both have noise, and are rounded to integers. */
static double check_scene(struct scene moved, int rows, int cols) {
    int mark = test_mark();
    test_case("seed %d, softness %g, %dx%d", (int)moved.seed, moved.softness, rows, cols);
    struct scene still = {.seed = moved.seed, .softness = moved.softness};
    struct values a = scene_expose(scene_draw(still, rows, cols), 1, 30000, 0.5, 2 * moved.seed);
    struct values b = scene_expose(scene_draw(moved, rows, cols), 0.8, 1000, 0.5, 2 * moved.seed + 1);
    double error =
        expect_shift(registered(values_as(a, IMDFT_U16), values_as(b, IMDFT_U16)).data, moved.down, moved.across);
    test_unwind(mark);
    return error;
}

static const int sizes[][2] = {{128, 128}, {129, 131}, {128, 201}, {175, 160}};

/* 120 trials in all, from sharp to very smooth, moved by up to a quarter of the size. */
TEST_TABLE(finds_the_shift_of_crops_that_do_not_wrap, ON_EVERY_BACKEND, COUNT_OF(sizes)) {
    const double softnesses[] = {1, 2, 4, 8, 16};
    int rows = sizes[_i][0], cols = sizes[_i][1];
    struct random random = {_i};
    double worst = 0;
    for (int trial = 0; trial < 30; trial++) {
        struct scene moved = {.seed = 30 * _i + trial, .softness = softnesses[trial % COUNT_OF(softnesses)]};
        moved.down = random_real(&random, -0.25, 0.25) * rows;
        moved.across = random_real(&random, -0.25, 0.25) * cols;
        worst = fmax(worst, check_scene(moved, rows, cols));
    }
    test_note("the largest error at %dx%d is %.3f pixels", rows, cols, worst);
}

TEST(finds_shifts_of_nearly_half_the_size, ON_EVERY_BACKEND) {
    check_scene((struct scene){1, 1, 62.8, -63.4}, 128, 128);
    check_scene((struct scene){2, 2, -57.5, 0}, 128, 128);
}

TEST(large_images_go_through_smaller_ones, ON_EVERY_BACKEND) {
    check_scene((struct scene){1, 1, -71.4, 88.7}, 531, 1100);
    struct values grain = values_random(image_shape(100, 2400, IMDFT_U8), 1);
    expect_shift(registered(values_crop(grain, 7, 0, 90, 2100), values_crop(grain, 0, 283, 90, 2100)).data, 7, -283);
}

static struct values add_blob(struct values picture, double row, double col, double spread) {
    FOR_EACH_POSITION(at, picture.shape)
        *values_at(picture, at) += exp(-(pow(at.row - row, 2) + pow(at.col - col, 2)) / spread);
    return picture;
}

TEST(a_smooth_blob_is_not_taken_for_unshifted, ON_EVERY_BACKEND | SMOKE) {
    struct shape shape = image_shape(64, 64, IMDFT_F64);
    expect_shift(registered(add_blob(values_zero(shape), 30, 28, 200), add_blob(values_zero(shape), 33, 26, 200)).data,
                 3, -2);
}

TEST(one_star_is_not_taken_for_another, ON_EVERY_BACKEND) {
    const double stars[][2] = {{25, 30}, {70, 75}, {100, 40}};
    struct values a = values_zero(image_shape(128, 128, IMDFT_F64)), b = values_zero(a.shape);
    for (size_t i = 0; i < COUNT_OF(stars); i++) {
        add_blob(a, stars[i][0], stars[i][1], 3);
        add_blob(b, stars[i][0] + 4.5, stars[i][1] - 6.5, 3);
    }
    expect_shift(registered(a, b).data, 4.5, -6.5);
}

TEST(stripes_move_only_across_themselves, ON_EVERY_BACKEND) {
    struct values a = scene_draw((struct scene){3, 2, 0, 0}, 1, 300),
                  b = scene_draw((struct scene){3, 2, 0, 9.4}, 1, 300);
    expect_shift(registered(a, b).data, 0, 9.4);
    struct values tall_a = values_zero(image_shape(300, 40, IMDFT_F64)), tall_b = values_zero(tall_a.shape);
    FOR_EACH_POSITION(at, tall_a.shape) {
        *values_at(tall_a, at) = a.data[at.row];
        *values_at(tall_b, at) = b.data[at.row];
    }
    expect_shift(registered(tall_a, tall_b).data, 9.4, 0);
}

TEST(one_image_serves_a_stack_in_colour, ON_EVERY_BACKEND) {
    struct values still = scene_draw((struct scene){4, 2, 0, 0}, 128, 128);
    struct values stack = values_zero((struct shape){3, 128, 128, 2, IMDFT_F64}), frames[3];
    for (int plane = 0; plane < 3; plane++)
        frames[plane] = scene_draw((struct scene){4, 2, 2.3 * plane, -7.6 * plane}, 128, 128);
    FOR_EACH_POSITION(at, stack.shape)
        *values_at(stack, at) = at.channel * *values_pixel(frames[at.plane], at.row, at.col);
    struct values forward = registered(still, stack), backward = registered(stack, still);
    for (int plane = 0; plane < 3; plane++) {
        expect_shift(forward.data + 3 * plane, 2.3 * plane, -7.6 * plane);
        expect_shift(backward.data + 3 * plane, -2.3 * plane, 7.6 * plane);
    }
    expect_near(registered(still, still), values_from(image_shape(1, 3, IMDFT_F64), (double[]){0, 0, 1}), 1e-9);
}

TEST(says_when_there_is_nothing_to_find, ON_EVERY_BACKEND) {
    struct shape shape = image_shape(128, 128, IMDFT_F64), result = image_shape(1, 3, IMDFT_F64);
    struct values picture = scene_draw((struct scene){5, 1, 0, 0}, 128, 128),
                  other = scene_draw((struct scene){6, 1, 0, 0}, 128, 128);
    double peak = registered(picture, other).data[2];
    EXPECT(peak >= 0 && peak < 0.3, "unrelated pictures have the peak %g", peak);
    expect_equal(registered(picture, values_constant(shape, 0.1)), values_zero(result));
    expect_equal(registered(values_zero(shape), values_zero(shape)), values_zero(result));
    expect_equal(registered(values_crop(picture, 0, 0, 1, 1), values_crop(other, 0, 0, 1, 1)), values_zero(result));
    other.data[77] = NAN;
    expect_equal(registered(picture, other), values_constant(result, NAN));
}

TEST(refuses_images_of_two_sizes, ON_EVERY_BACKEND) {
    imdft_mat *a = owned_input(values_zero(image_shape(8, 9, IMDFT_U8))),
              *b = owned_input(values_zero(image_shape(8, 8, IMDFT_U8)));
    imdft_mat *shift = guarded_output(image_shape(1, 3, IMDFT_F64), PLACE_DENSE);
    EXPECT_REFUSED(imdft_register(test_ctx(), a, b, shift, NULL), "a is 8x9 but b is 8x8");
    EXPECT_REFUSED(imdft_register(test_ctx(), a, a, shift, &(imdft_register_options){.reserved[15] = 1}), "reserved");
    expect_unchanged(shift);
}
