/* The transforms' values, against direct sums and FFTW. */
#include "transforms/transform_case.h"

static struct transform_case placed(struct shape shape, int number) {
    return (struct transform_case){
        .shape = shape, .src_place = number % PLACE_COUNT, .dst_place = number / PLACE_COUNT % PLACE_COUNT};
}

static imdft_type precision_for(int number) {
    return number % 2 ? IMDFT_F64 : IMDFT_F32;
}

static void check_shapes_to_20(int rows, int first_cols, int cols_step, imdft_type type) {
    for (int cols = first_cols; cols <= 20; cols += cols_step)
        check_transform_kinds(placed(image_shape(rows, cols, type), rows * 5 + cols), EVERY_LAYOUT);
}

/* Each shape costs the GPU several plans, so it takes a quarter of them here and the rest in the long run. */
TEST_TABLE(shapes_to_20x20, ON_EVERY_BACKEND, 20) {
    check_shapes_to_20(_i + 1, by_backend(1, 1 + _i / 2 % 4), by_backend(1, 4), IMDFT_F32);
}

TEST_TABLE(shapes_to_20x20_in_double, ON_CPU, 20) {
    check_shapes_to_20(_i + 1, 1, 1, IMDFT_F64);
}

TEST_TABLE(every_shape_to_20x20, ON_CUDA | LONG, 2 * 20) {
    check_shapes_to_20(_i / 2 + 1, 1, 1, precision_for(_i));
}

static void check_lengths(int first, int step) {
    for (int length = first; length <= 2048; length += step) {
        imdft_type type = length % 7 == 0 ? IMDFT_F64 : IMDFT_F32;
        check_transform_kinds(placed(image_shape(1, length, type), length / 3), ONLY_HALF);
    }
}

TEST_TABLE(lengths_to_2048, ON_EVERY_BACKEND, 16) {
    check_lengths(by_backend(_i + 1, 21 + 37 * _i), by_backend(16, 593));
}

TEST_TABLE(every_length_to_2048, ON_CUDA | LONG, 64) {
    check_lengths(_i + 1, 64);
}

TEST_TABLE(every_axes_with_planes_and_channels, ON_EVERY_BACKEND, 4 * 6) {
    static const struct shape shapes[] = {{3, 6, 10, 1, IMDFT_F32}, {1, 7, 9, 3, IMDFT_F32}, {2, 5, 8, 2, IMDFT_F64},
                                          {4, 9, 1, 1, IMDFT_F32},  {5, 1, 6, 1, IMDFT_F32}, {3, 1, 1, 2, IMDFT_F64}};
    struct transform_case given = placed(shapes[_i / 4], _i * 3 + _i / 4);
    given.options.axes = (imdft_axes)(_i % 4);
    given.options.scale = (imdft_scale)(_i % 3);
    check_transform_kinds(given, layouts_for(given.options.axes));
}

TEST_TABLE(every_scale_on_every_axes, ON_EVERY_BACKEND, 4) {
    struct transform_case given = placed(stack_shape(3, 6, 10, 1, IMDFT_F32), 0);
    given.options.axes = (imdft_axes)_i;
    for (int scale = IMDFT_SCALE_NONE; scale <= IMDFT_SCALE_SQRT_N; scale++) {
        given.options.scale = (imdft_scale)scale;
        check_transform_kinds(given, layouts_for(given.options.axes));
    }
}

TEST_TABLE(every_placement_at_even_odd_and_prime_sizes, ON_EVERY_BACKEND, 4) {
    static const int sizes[][2] = {{32, 64}, {15, 45}, {18, 250}, {17, 131}};
    for (int number = 0; number < PLACE_COUNT * PLACE_COUNT; number++)
        check_transform_kinds(placed(image_shape(sizes[_i][0], sizes[_i][1], IMDFT_F32), number), ONLY_HALF);
}

TEST(smoke, ON_EVERY_BACKEND | SMOKE) {
    struct transform_case given = placed(stack_shape(2, 12, 10, 2, IMDFT_F32), PLACE_ODD);
    given.options.scale = IMDFT_SCALE_N;
    check_transform_kinds(given, EVERY_LAYOUT);
}

TEST(integers_are_transformed_as_f32, ON_EVERY_BACKEND) {
    for (int type = IMDFT_U8; type <= IMDFT_S32; type++)
        for (int call = CALL_DFT; call <= CALL_IDFT; call++) {
            struct transform_case given = placed(stack_shape(1, 12, 15, 1 + type % 2, (imdft_type)type), type);
            given.call = (enum transform_call)call;
            given.options.layout = (imdft_layout)(type % 3);
            check_transform(given);
        }
}

TEST(idft_takes_a_real_source_as_complex_in_any_layout, ON_EVERY_BACKEND) {
    for (int number = 0; number < 6; number++) {
        struct transform_case given = placed(image_shape(6, 7, precision_for(number)), number);
        given.call = CALL_IDFT;
        given.options.layout = (imdft_layout)(number % 3);
        check_transform(given);
    }
}

TEST(idft_real_may_be_given_its_source, ON_EVERY_BACKEND) {
    for (int number = 0; number < 12; number++) {
        struct transform_case given = placed(image_shape(12, 14 + number % 2, IMDFT_F32), number / 2);
        given.call = CALL_IDFT_REAL;
        given.options = (imdft_dft_options){.layout = (imdft_layout)(number % 3), .overwrite_src = 1};
        check_transform(given);
    }
}

static const struct transform_case large[] = {{.shape = {1, 1081, 1921, 1, IMDFT_F32}},
                                              {.shape = {1, 1024, 1024, 1, IMDFT_F32}},
                                              {.shape = {1, 509, 521, 1, IMDFT_F32}},
                                              {.shape = {1, 600, 343, 1, IMDFT_F64}},
                                              {.shape = {1, 211, 257, 1, IMDFT_F64}},
                                              {.shape = {1, 240, 330, 3, IMDFT_F32}},
                                              {.shape = {1, 1, 1 << 20, 1, IMDFT_F32}},
                                              {.shape = {1, 1, 100003, 1, IMDFT_F32}},
                                              {.shape = {1, 65537, 1, 1, IMDFT_F64}},
                                              {.shape = {1, 1, 3 * 3 * 3 * 5 * 5 * 7 * 11 * 2, 1, IMDFT_F64}},
                                              {.shape = {1, 3, 2 * 10007, 1, IMDFT_F32}},
                                              {.shape = {1, 37, 8192, 1, IMDFT_F32}, .options.axes = IMDFT_AXES_ROWS},
                                              {.shape = {1, 5000, 35, 1, IMDFT_F32}, .options.axes = IMDFT_AXES_COLS},
                                              {.shape = {70, 48, 50, 1, IMDFT_F32}},
                                              {.shape = {64, 64, 64, 1, IMDFT_F32}, .options.axes = IMDFT_AXES_3D},
                                              {.shape = {31, 45, 131, 1, IMDFT_F32}, .options.axes = IMDFT_AXES_3D},
                                              {.shape = {23, 30, 28, 2, IMDFT_F64}, .options.axes = IMDFT_AXES_3D}};

TEST_TABLE(large_prime_and_3d_sizes, ON_EVERY_BACKEND, COUNT_OF(large)) {
    struct transform_case given = placed(large[_i].shape, _i * 5);
    given.options = large[_i].options;
    check_transform_kinds(given, ONLY_HALF);
}

TEST_TABLE(a_seeded_spread_of_sizes, ON_EVERY_BACKEND, 8) {
    struct random random = {(uint64_t)_i};
    bool is_volume = _i % 4 == 3;
    int most = is_volume ? 70 : 700;
    struct shape shape = image_shape(random_int(&random, 21, most), 0, precision_for(_i / 2));
    shape.cols = random_int(&random, 21, most);
    shape.planes = is_volume ? random_int(&random, 2, most) : 1;
    struct transform_case given = placed(shape, _i * 3);
    given.options.axes = is_volume ? IMDFT_AXES_3D : IMDFT_AXES_2D;
    check_transform_kinds(given, ONLY_HALF);
}

/* cuFFT picks other kernels for other factors, and promises nothing about the gaps of its output. */
TEST_TABLE(gaps_stay_unwritten_over_many_sizes, ON_EVERY_BACKEND, 32) {
    static const int factors[] = {2, 2, 2, 3, 3, 5, 7, 11, 13, 31, 127, 131};
    struct random random = {(uint64_t)_i};
    for (int number = 0; number < 3; number++) {
        int sides[] = {1, 1}, most[] = {random_int(&random, 2, 60), _i % 8 == 0 ? 9000 : 400};
        for (int axis = 0; axis < 2; axis++)
            for (int tries = 0; tries < 12; tries++) {
                int factor = factors[random_int(&random, 0, COUNT_OF(factors) - 1)];
                sides[axis] *= sides[axis] * factor <= most[axis] ? factor : 1;
            }
        int is_tall = _i % 4 == 3;
        struct transform_case given = {
            .shape = stack_shape(1 + _i % 3 / 2, sides[is_tall], sides[!is_tall], 1, precision_for(_i % 5 == 4))};
        given.options =
            (imdft_dft_options){.axes = (imdft_axes)(number == 2 ? 1 + _i % 3 : 0), .overwrite_src = _i % 2};
        given.src_place = given.dst_place = number == 1 ? PLACE_ODD : PLACE_PITCHED;
        check_transform_kinds(given, ONLY_HALF);
    }
}

/* On the GPU these take the library's own kernels, not cuFFT. */
static const struct transform_case video[] = {
    {.shape = {1, 720, 1280, 1, IMDFT_F32}, .src_place = PLACE_PITCHED, .dst_place = PLACE_PITCHED},
    {.shape = {1, 1080, 1920, 1, IMDFT_F32}, .src_place = PLACE_PITCHED, .dst_place = PLACE_PITCHED},
    {.shape = {1, 2160, 3840, 1, IMDFT_F32}, .src_place = PLACE_PITCHED, .dst_place = PLACE_PITCHED},
    {.shape = {1, 1080, 1920, 1, IMDFT_F32}, .options = {.scale = IMDFT_SCALE_N, .overwrite_src = 1}},
    {.shape = {2, 720, 1280, 1, IMDFT_F32}, .src_place = PLACE_ODD, .dst_place = PLACE_ODD},
    {.shape = {1, 720, 1280, 3, IMDFT_F32}, .src_place = PLACE_SHIFTED, .dst_place = PLACE_SHIFTED},
    {.shape = {1, 720, 1280, 1, IMDFT_F32}, .options = {.layout = IMDFT_LAYOUT_CCS, .scale = IMDFT_SCALE_SQRT_N}},
    {.shape = {1, 720, 1280, 1, IMDFT_F32}, .options.layout = IMDFT_LAYOUT_FULL},
    {.shape = {1, 1280, 720, 1, IMDFT_F32}}};

static void check_video(int number) {
    struct transform_case given = video[number / 2];
    given.call = number % 2 ? CALL_IDFT_REAL : CALL_DFT;
    check_transform(given);
}

TEST_TABLE(smallest_video_size, ON_EVERY_BACKEND | SMOKE, 2) {
    check_video(_i);
}

TEST_TABLE(video_sizes, ON_CUDA, 2 * COUNT_OF(video) - 2) {
    check_video(_i + 2);
}
