/* Sums and extremes against plain loops. */
#include "support/support.h"
#include <math.h>

static struct shape results_shape(struct shape src, int cols, imdft_type type) {
    return (struct shape){src.planes, 1, cols, src.channels, type};
}

static struct position signal_of(struct position at, int col) {
    return (struct position){at.plane, 0, col, at.channel};
}

static void check_sum(struct values src, const imdft_mat *mat) {
    struct values wanted = values_zero(results_shape(src.shape, 1, IMDFT_F64));
    FOR_EACH_POSITION(at, src.shape)
        *values_at(wanted, signal_of(at, 0)) += *values_at(src, at);
    imdft_mat *sum = guarded_output(wanted.shape, PLACE_ODD);
    REQUIRE_OK(imdft_sum(test_ctx(), mat, sum));
    expect_near(guarded_result(sum), wanted, type_is_integer(src.shape.type) ? 0 : 1e-9);
}

/* `sign` is 1 for the maximum and -1 for the minimum. */
static void check_extreme(struct values src, const imdft_mat *mat, int sign) {
    struct values best = values_constant(results_shape(src.shape, 1, IMDFT_F64), NAN);
    struct values place = values_zero(results_shape(src.shape, 2, IMDFT_S32));
    FOR_EACH_POSITION(at, src.shape) {
        double value = *values_at(src, at), *so_far = values_at(best, signal_of(at, 0));
        if (isnan(value) || sign * value <= sign * *so_far)
            continue;
        *so_far = value;
        *values_at(place, signal_of(at, 0)) = at.row;
        *values_at(place, signal_of(at, 1)) = at.col;
    }
    imdft_mat *value = guarded_output(best.shape, PLACE_ODD),
              *position = guarded_output(place.shape, PLACE_ODD | ON_HOST);
    REQUIRE_OK((sign > 0 ? imdft_maximum : imdft_minimum)(test_ctx(), mat, value, position));
    expect_equal(guarded_result(value), best);
    expect_equal(guarded_result(position), place);
}

static void check_all(struct values src, int place) {
    imdft_mat *mat = guarded_input(src, place);
    check_sum(src, mat);
    check_extreme(src, mat, 1);
    check_extreme(src, mat, -1);
}

static const struct shape shapes[] = {
    {1, 1, 1, 1, 0}, {2, 7, 5, 3, 0}, {1, 1, 70001, 1, 0}, {1, 70001, 1, 2, 0}, {2, 301, 403, 1, 0}};

/* The larger U8 images are full of ties. */
TEST_TABLE(agree_with_loops, ON_EVERY_BACKEND, COUNT_OF(shapes)) {
    for (imdft_type type = IMDFT_U8; type <= IMDFT_F64; type++) {
        int mark = test_mark();
        test_case("%s", imdft_type_name(type));
        check_all(values_random(with_type(shapes[_i], type), type), (int)type % PLACE_COUNT);
        test_unwind(mark);
    }
}

TEST(extremes_pass_over_nan_but_not_infinity, ON_EVERY_BACKEND | SMOKE) {
    double planes[] = {NAN, 2, -1, NAN, NAN, NAN, NAN, NAN, NAN, -INFINITY, -INFINITY, NAN};
    check_all(values_from((struct shape){3, 2, 2, 1, IMDFT_F32}, planes), PLACE_ODD);
}

TEST(results_feed_the_next_call, ON_EVERY_BACKEND) {
    struct shape shape = {1, 1, 3, 2, IMDFT_U8};
    imdft_mat *image = owned_input(values_from(shape, (double[]){1, 10, 2, 50, 3, 30}));
    imdft_mat *statistic = test_empty_mat(), *position = test_empty_mat();
    REQUIRE_OK(imdft_sum(test_ctx(), image, statistic));
    EXPECT(statistic->device == test_device(), "the sum is on device %d", statistic->device);
    REQUIRE_OK(imdft_subtract(test_ctx(), image, statistic, image, &(imdft_arithmetic_options){.b_scale = 1.0 / 3}));
    REQUIRE_OK(imdft_maximum(test_ctx(), image, statistic, NULL));
    REQUIRE_OK(imdft_divide(test_ctx(), image, statistic, image, 0, NULL));
    expect_near(mat_values(image), values_from(with_type(shape, IMDFT_F32), (double[]){-1, -1, 0, 1, 1, 0}), 1e-7);
    REQUIRE_OK(imdft_maximum(test_ctx(), image, NULL, position));
    expect_equal(mat_values(position), values_from(results_shape(shape, 2, IMDFT_S32), (double[]){0, 0, 2, 1}));
}

TEST(refusals_write_neither_result, ON_EVERY_BACKEND) {
    imdft_mat *src = guarded_input(values_zero(image_shape(4, 5, IMDFT_F32)), PLACE_DENSE);
    imdft_mat *spectrum = guarded_input(values_zero(image_shape(4, 5, IMDFT_CF32)), PLACE_DENSE);
    imdft_mat *value = guarded_output(image_shape(1, 1, IMDFT_F64), PLACE_DENSE);
    imdft_mat *wrong = guarded_output(image_shape(1, 3, IMDFT_S32), PLACE_DENSE);
    EXPECT_REFUSED(imdft_sum(test_ctx(), spectrum, value), "must be real");
    EXPECT_REFUSED(imdft_sum(test_ctx(), src, NULL), "sum");
    EXPECT_REFUSED(imdft_minimum(test_ctx(), src, NULL, NULL), "both NULL");
    EXPECT_REFUSED(imdft_minimum(test_ctx(), src, value, value), "the same matrix");
    EXPECT_REFUSED(imdft_maximum(test_ctx(), src, value, wrong), "position");
    expect_unchanged(value);
    expect_unchanged(wrong);
}
