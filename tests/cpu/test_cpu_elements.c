/* The quick ways to do an element job, against the rule applied to one element at a time. */
#include "core/elements.h"
#include "cpu/each_level.h"
#include "cpu/elements/elements.h"
#include <math.h>

enum { TYPES = IMDFT_CF64, VARIANTS = 6 };

static const double special_values[] = {NAN,  INFINITY, -INFINITY, -0.0,    0.5,      1.5, 2.5,
                                        -0.5, 254.5,    255.5,     65535.5, -32768.5, 3e9, -3e9};

static struct grid input_grid(struct shape shape, int seed) {
    struct values values = values_random(shape, seed);
    for (size_t i = 0; i < COUNT_OF(special_values) && !type_is_integer(shape.type); i++)
        values.data[i * seed] = special_values[i];
    imdft_mat checked;
    REQUIRE_OK(mat_check("input", guarded_input(values, seed % 2 ? PLACE_DENSE : PLACE_ODD), &checked));
    return grid_of_mat(&checked);
}

static struct grid turned_grid(struct shape shape, int seed) {
    struct grid grid =
        input_grid((struct shape){shape.planes, shape.cols, shape.rows, shape.channels, shape.type}, seed);
    return (struct grid){
        grid.data,
        {shape.planes, shape.rows, shape.cols, shape.channels},
        {grid.stride[AXIS_PLANE], grid.stride[AXIS_COL], grid.stride[AXIS_ROW], grid.stride[AXIS_CHANNEL]},
        shape.type};
}

static struct values result_of(struct element_job job, struct shape shape, bool by_rule) {
    imdft_mat *dst = guarded_output(shape, shape.planes > 1 ? PLACE_ODD : PLACE_DENSE);
    imdft_mat checked;
    REQUIRE_OK(mat_check("dst", dst, &checked));
    job.dst = grid_of_mat(&checked);
    if (by_rule)
        run_by_rule(test_ctx(), &job);
    else
        REQUIRE_OK(cpu_run_elements(test_ctx(), &job));
    return guarded_result(dst);
}

static void check_job(struct element_job job, struct shape shape) {
    int mark = test_mark();
    job.in_double = type_is_double(shape.type) || type_is_double(job.in[0].type) || job.in[0].type == IMDFT_S32;
    struct values wanted = result_of(job, shape, true);
    FOR_EACH_LEVEL {
        test_case("rule %d, type %d to %s of type %d, %s", job.rule, job.in[0].type, shape_text(shape).text, shape.type,
                  cpu_level_name(level));
        expect_equal(result_of(job, shape, false), wanted);
    }
    test_unwind(mark);
}

static struct shape shape_for(int variant, imdft_type type) {
    static const struct shape shapes[] = {{1, 67, 261, 1, 0}, {2, 19, 40, 3, 0}, {3, 70, 5, 1, 0}};
    return with_type(shapes[variant % 3], type);
}

TEST_TABLE(conversions_follow_the_rule, ON_CPU, TYPES *VARIANTS) {
    int variant = _i / TYPES;
    struct shape shape = shape_for(variant, _i % TYPES + 1);
    struct element_job job = {RULE_convert, .in = {(variant < 3 ? input_grid : turned_grid)(shape, 1 + _i % 2)}};
    for (shape.type = IMDFT_U8; shape.type <= IMDFT_CF64; shape.type++)
        for (int scaling = 0; scaling < 3; scaling++) {
            job.with.convert.scale = scaling == 0 ? 1 : -130.3;
            job.with.convert.offset = scaling == 2 ? 7.5 : 0;
            check_job(job, shape);
        }
}

TEST_TABLE(products_and_sums_follow_the_rule, ON_CPU, 4 * VARIANTS) {
    struct shape shape = shape_for(_i / 4, IMDFT_F32 + _i % 4);
    struct grid a = input_grid(shape, 1);
    struct grid factor = grid_slice(input_grid(image_shape(1, 20, IMDFT_F64), 1), AXIS_COL, 19, 1);
    struct shape b_shape = shape;
    b_shape.channels = _i / 4 < 3 ? shape.channels : 1;
    for (b_shape.type = IMDFT_F32; b_shape.type <= IMDFT_CF64; b_shape.type++) {
        struct grid b = grid_broadcast(input_grid(b_shape, 3), a.size);
        check_job(
            (struct element_job){RULE_product, .in = {a, b}, .with.product = {.scale = 0.3, .conjugate = _i / 4 % 2}},
            shape);
        check_job((struct element_job){RULE_add, .in = {a, b}, .with.add.b_scale = -0.7}, shape);
        check_job((struct element_job){RULE_add, .in = {a, b, grid_broadcast(factor, a.size)}, .with.add.b_scale = 0.1},
                  shape);
    }
}

TEST_TABLE(shifts_and_fills_follow_the_rule, ON_CPU, TYPES) {
    struct shape shape = {2, 170, 190, 1 + _i % 3, _i + 1};
    struct element_job job = {
        RULE_shift, .in = {input_grid((struct shape){2, _i % 2 ? 1 : 80, 70, shape.channels, shape.type}, 2)}};
    for (imdft_border border = IMDFT_BORDER_CONSTANT; border <= IMDFT_BORDER_WRAP; border++) {
        job.with.shift.by[AXIS_ROW] = 85 - 30 * _i;
        job.with.shift.by[AXIS_COL] = 20 * (int)border;
        job.with.shift.border = border;
        job.with.shift.border_value = 2.5;
        check_job(job, shape);
    }
    check_job((struct element_job){RULE_fill, .with.fill = {300.5, -2}}, shape);
}
