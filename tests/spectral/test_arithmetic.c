/* Element-wise arithmetic against C's own. */
#include "support/support.h"
#include <math.h>

enum operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, OPERATION_COUNT };

static const double LAMBDA = 0.25;

static imdft_status run(enum operation operation, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst,
                        const imdft_arithmetic_options *options) {
    switch (operation) {
    case ADD: return imdft_add(test_ctx(), a, b, dst, options);
    case SUBTRACT: return imdft_subtract(test_ctx(), a, b, dst, options);
    case MULTIPLY: return imdft_multiply(test_ctx(), a, b, dst, options);
    default: return imdft_divide(test_ctx(), a, b, dst, LAMBDA, options);
    }
}

static double complex broadcast(struct values values, struct position at) {
    at.row %= values.shape.rows;
    at.col %= values.shape.cols;
    return values_get(values, at);
}

static struct values expected(enum operation operation, struct values a, struct values b, double b_scale,
                              struct shape shape) {
    struct values result = values_zero(shape);
    FOR_EACH_POSITION(at, shape) {
        double complex x = broadcast(a, at), y = b_scale * broadcast(b, at);
        double complex answers[] = {x + y, x - y, x * y, x * conj(y) / (y * conj(y) + LAMBDA)};
        values_set(result, at, answers[operation]);
    }
    return result;
}

static void check_operation(enum operation operation, struct shape a_shape, struct shape b_shape, struct shape shape,
                            double b_scale) {
    int mark = test_mark();
    struct values a = values_random(a_shape, 1), b = values_random(b_shape, 2);
    imdft_mat *dst = guarded_output(shape, PLACE_ODD);
    imdft_arithmetic_options options = {.b_scale = b_scale};
    REQUIRE_OK(run(operation, guarded_input(a, PLACE_PITCHED), guarded_input(b, PLACE_SHIFTED), dst, &options));
    expect_relative_l2(guarded_result(dst), expected(operation, a, b, b_scale != 0 ? b_scale : 1, shape),
                       accuracy_of(shape.type));
    test_unwind(mark);
}

TEST_TABLE(takes_any_pair_of_types, ON_EVERY_BACKEND | SMOKE, OPERATION_COUNT) {
    for (imdft_type a = IMDFT_U8; a <= IMDFT_CF64; a++) {
        for (imdft_type b = IMDFT_U8; b <= IMDFT_CF64; b++) {
            test_case("%s and %s", imdft_type_name(a), imdft_type_name(b));
            imdft_type result = type_is_complex(a) || type_is_complex(b) ? complex_type_for(a) : real_type_for(a);
            check_operation(_i, (struct shape){2, 3, 5, 2, a}, (struct shape){2, 3, 5, 2, b},
                            (struct shape){2, 3, 5, 2, result}, 0);
        }
    }
}

static struct shape collapsed(struct shape shape, int axes) {
    return (struct shape){axes & 1 ? 1 : shape.planes, axes & 2 ? 1 : shape.rows, axes & 4 ? 1 : shape.cols,
                          axes & 8 ? 1 : shape.channels, shape.type};
}

TEST_TABLE(an_axis_of_one_serves_all, ON_EVERY_BACKEND, OPERATION_COUNT) {
    struct shape whole = {2, 3, 4, 5, IMDFT_F32};
    for (int axes = 0; axes < 16; axes++) {
        test_case("axes %d", axes);
        check_operation(_i, whole, collapsed(whole, axes), whole, -1.5);
        check_operation(_i, collapsed(whole, axes), collapsed(whole, ~axes), whole, 0.5);
    }
}

TEST(dst_may_be_a_source_or_hold_the_scalar, ON_EVERY_BACKEND) {
    struct values a = values_random(image_shape(40, 50, IMDFT_F32), 3);
    imdft_mat *mat = owned_input(a), *corner = test_empty_mat();
    REQUIRE_OK(imdft_mat_roi(mat, corner, 0, 0, 1, 1));
    REQUIRE_OK(imdft_subtract(test_ctx(), mat, corner, mat, NULL));
    expect_near(mat_values(mat), expected(SUBTRACT, a, values_crop(a, 0, 0, 1, 1), 1, a.shape), 2e-7);
}

TEST(integers_round_and_saturate, ON_EVERY_BACKEND) {
    struct shape shape = image_shape(1, 4, IMDFT_U8);
    imdft_mat *a = guarded_input(values_from(shape, (double[]){1, 2, 200, 0}), PLACE_ODD);
    imdft_mat *b = guarded_input(values_from(shape, (double[]){1, 1, 200, 0}), PLACE_ODD);
    imdft_mat *dst = guarded_output(shape, PLACE_ODD);
    REQUIRE_OK(imdft_add(test_ctx(), a, b, dst, &(imdft_arithmetic_options){.b_scale = 0.5, .type = IMDFT_U8}));
    expect_equal(guarded_result(dst), values_from(shape, (double[]){2, 2, 255, 0}));
}

TEST(division_is_guarded_at_every_magnitude, ON_EVERY_BACKEND) {
    struct shape shape = image_shape(1, 7, IMDFT_F32);
    struct values a = values_from(shape, (double[]){1, 0, 6, 0x3p-100, 0x3p100, 5, 7});
    struct values b = values_from(shape, (double[]){0, 0, -3, 0x1p-100, 0x1p100, INFINITY, NAN});
    imdft_mat *dst = guarded_output(shape, PLACE_DENSE);
    REQUIRE_OK(imdft_divide(test_ctx(), guarded_input(a, PLACE_ODD), guarded_input(b, PLACE_ODD), dst, 0, NULL));
    expect_equal(guarded_result(dst), values_from(shape, (double[]){0, 0, -2, 3, 3, 0, NAN}));
}

TEST(refuses_what_does_not_fit, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *a = guarded_input(values_zero(image_shape(4, 5, IMDFT_CF32)), PLACE_DENSE);
    imdft_mat *b = guarded_input(values_zero(image_shape(4, 6, IMDFT_F32)), PLACE_DENSE);
    imdft_mat *dst = guarded_output(image_shape(4, 5, IMDFT_CF32), PLACE_DENSE);
    EXPECT_REFUSED(imdft_add(ctx, a, b, dst, NULL), "add: a is 4x5 but b is 4x6");
    EXPECT_REFUSED(imdft_add(ctx, a, NULL, dst, NULL), "b");
    EXPECT_REFUSED(imdft_subtract(ctx, a, a, dst, &(imdft_arithmetic_options){.type = IMDFT_F32}), "complex");
    EXPECT_REFUSED(imdft_multiply(ctx, a, a, dst, &(imdft_arithmetic_options){.b_scale = NAN}), "b_scale");
    EXPECT_REFUSED(imdft_multiply(ctx, a, a, dst, &(imdft_arithmetic_options){.reserved[12] = 1}), "reserved");
    EXPECT_REFUSED(imdft_divide(ctx, a, a, dst, -1, NULL), "lambda is -1");
    expect_unchanged(dst);
}
