/* Padding, cropping and nonzero_rows inside the transform. */
#include "transforms/transform_case.h"
#include <math.h>

static void check_each_source(struct transform_case given) {
    for (int layout = 0; layout < (int)layouts_for(given.options.axes); layout++) {
        given.options.layout = (imdft_layout)layout;
        check_transform(given);
    }
    given.shape.type = complex_type_for(given.shape.type);
    check_transform(given);
    given.call = CALL_IDFT;
    if (!given.options.nonzero_rows)
        check_transform(given);
}

static const imdft_dft_options resizings[] = {{.rows = 12},
                                              {.cols = 15},
                                              {.rows = 9, .cols = 16, .scale = IMDFT_SCALE_N},
                                              {.rows = 4, .cols = 5, .scale = IMDFT_SCALE_SQRT_N},
                                              {.rows = 3, .cols = 12},
                                              {.rows = 16, .cols = 1},
                                              {.rows = 1, .cols = 1},
                                              {.axes = IMDFT_AXES_ROWS, .rows = 6, .cols = 16, .scale = IMDFT_SCALE_N},
                                              {.axes = IMDFT_AXES_COLS, .rows = 15, .planes = 2},
                                              {.axes = IMDFT_AXES_3D, .planes = 5, .scale = IMDFT_SCALE_N},
                                              {.axes = IMDFT_AXES_3D, .planes = 1, .rows = 8, .cols = 12},
                                              {.nonzero_rows = 1},
                                              {.nonzero_rows = 4, .scale = IMDFT_SCALE_N},
                                              {.nonzero_rows = 6},
                                              {.nonzero_rows = 100},
                                              {.nonzero_rows = 2, .rows = 10, .cols = 12},
                                              {.nonzero_rows = 5, .rows = 4},
                                              {.nonzero_rows = 3, .axes = IMDFT_AXES_ROWS},
                                              {.nonzero_rows = 3, .axes = IMDFT_AXES_COLS},
                                              {.nonzero_rows = 3, .axes = IMDFT_AXES_3D}};

TEST_TABLE(every_axis_pads_and_crops, ON_EVERY_BACKEND, COUNT_OF(resizings)) {
    struct shape shape = stack_shape(2, 6, 9, _i % 3 == 2 ? 2 : 1, _i % 5 == 4 ? IMDFT_F64 : IMDFT_F32);
    check_each_source((struct transform_case){CALL_DFT, shape, resizings[_i], _i % PLACE_COUNT, _i / 2 % PLACE_COUNT});
}

TEST(single_rows_and_columns_pad, ON_EVERY_BACKEND) {
    check_each_source((struct transform_case){.shape = image_shape(5, 1, IMDFT_F32), .options.cols = 4});
    check_each_source((struct transform_case){.shape = image_shape(5, 1, IMDFT_F32), .options.rows = 8});
    check_each_source((struct transform_case){.shape = image_shape(1, 5, IMDFT_F32), .options.rows = 4});
    check_each_source((struct transform_case){.shape = image_shape(5, 1, IMDFT_F32), .options.nonzero_rows = 2});
    check_transform((struct transform_case){.shape = image_shape(1, 1, IMDFT_U8), .options = {.rows = 3, .cols = 4}});
}

TEST_TABLE(padding_up_to_a_video_size, ON_EVERY_BACKEND, 3) {
    static const struct shape shapes[] = {
        {1, 700, 1201, 1, IMDFT_F32}, {1, 333, 1280, 1, IMDFT_U8}, {1, 720, 1280, 1, IMDFT_F32}};
    imdft_dft_options options = {.rows = 720, .cols = 1280, .nonzero_rows = _i == 2 ? 101 : 0};
    check_transform((struct transform_case){CALL_DFT, shapes[_i], options, PLACE_PITCHED, PLACE_PITCHED});
}

/* Leaves NaN in whatever scratch a call like this one uses. */
static void spoil_scratch(struct shape shape, const imdft_dft_options *options) {
    int mark = test_mark();
    REQUIRE_OK(imdft_dft(test_ctx(), guarded_output(shape, PLACE_SHIFTED), test_empty_mat(), options));
    test_unwind(mark);
}

TEST_TABLE(random_phases_pad_in_place_and_out, ON_EVERY_BACKEND, 3) {
    imdft_dft_options options = {.rows = _i == 0 ? 512 : 768, .cols = _i == 1 ? 1024 : 1536};
    struct values phases = values_uniform(image_shape(512, 1024, IMDFT_F64), 1, -M_PI, M_PI);
    struct values src = values_zero(with_type(phases.shape, IMDFT_CF64));
    FOR_EACH_POSITION(at, src.shape)
        values_set(src, at, cexp(I * *values_at(phases, at)));
    src = values_as(src, IMDFT_CF32);
    struct values wanted = reference_dft(src, &options, FORWARD);

    for (int in_place = 0; in_place < 2; in_place++) {
        test_case("to %dx%d, in place %d", options.rows, options.cols, in_place);
        imdft_mat *dst = guarded_output(wanted.shape, _i == 1 ? PLACE_PITCHED : PLACE_DENSE);
        imdft_mat *source = in_place ? test_empty_mat() : guarded_input(src, PLACE_PITCHED);
        if (in_place) {
            REQUIRE_OK(imdft_mat_roi(dst, source, 0, 0, 512, 1024));
            mat_store(source, src);
        }
        spoil_scratch(wanted.shape, &options);
        REQUIRE_OK(imdft_dft(test_ctx(), source, dst, &options));
        struct values got = guarded_result(dst);
        for (int row = 0; row < options.rows; row++)
            expect_relative_l2(values_crop(got, row, 0, 1, options.cols), values_crop(wanted, row, 0, 1, options.cols),
                               accuracy_of(IMDFT_F32));
    }
}
