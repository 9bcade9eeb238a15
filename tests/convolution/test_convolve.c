/* Convolution's values: every option, size and pixel type, with every algorithm. */
#include "convolution/convolution_case.h"

struct size {
    int rows, cols;
};

/* Three or more of the back end's largest tiles each way, so that some touch no edge. */
static struct convolution_case several_tiles(int kernel_rows, int kernel_cols) {
    return plain_convolution(by_backend(301, 787), by_backend(403, 1043), kernel_rows, kernel_cols);
}

TEST(every_algorithm_takes_a_plain_case, ON_EVERY_BACKEND | SMOKE) {
    static const int kernel_sizes[] = {3, 15, 63, 127};
    struct convolution cases[COUNT_OF(kernel_sizes)];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cases[i] =
            convolution_prepare(vary_convolution(plain_convolution(150, 270, kernel_sizes[i], kernel_sizes[i]), 1));
    FOR_EACH_ALGORITHM(test_ctx()) {
        size_t i = 0;
        while (i < COUNT_OF(cases) && !algorithm_accepted(convolution_run(test_ctx(), &cases[i])))
            i++;
        if (EXPECT(i < COUNT_OF(cases), "it declined every case"))
            convolution_expect(&cases[i], guarded_result(cases[i].dst));
    }
}

TEST_TABLE(smoke, ON_EVERY_BACKEND | SMOKE, 5) {
    static const struct convolution_case cases[] = {
        {{1, 70, 300, 1, IMDFT_F32}, {1, 4, 7, 1, IMDFT_F32}, .options.mode = IMDFT_MODE_FULL},
        {{1, 75, 101, 3, IMDFT_U8}, {1, 5, 5, 1, IMDFT_F32}, .options.type = IMDFT_U8},
        {{2, 66, 90, 4, IMDFT_U16}, {2, 9, 20, 4, IMDFT_F64}, .options.type = IMDFT_U16},
        {{1, 70, 81, 1, IMDFT_F64}, {1, 7, 6, 1, IMDFT_F64}, .options.mode = IMDFT_MODE_VALID},
        {{1, 280, 300, 1, IMDFT_F32}, {1, 40, 35, 1, IMDFT_F32}, .options.method = IMDFT_METHOD_FFT}};
    check_convolution(vary_convolution(cases[_i], _i));
}

static void check_modes_and_origins(struct convolution_case given) {
    int rows = given.kernel.rows, cols = given.kernel.cols;
    const struct {
        imdft_mode mode;
        int origin_row, origin_col;
    } ways[] = {{IMDFT_MODE_SAME, 0, 0},
                {IMDFT_MODE_SAME, -(rows / 2), (cols - 1) / 2},
                {IMDFT_MODE_SAME, (rows - 1) / 2, -(cols / 2)},
                {IMDFT_MODE_FULL, 0, 0},
                {IMDFT_MODE_VALID, 0, 0}};
    size_t count = COUNT_OF(ways) - (rows > given.src.rows || cols > given.src.cols);
    for (size_t i = 0; i < count; i++)
        for (given.options.correlate = 0; given.options.correlate < 2; given.options.correlate++) {
            given.options.mode = ways[i].mode;
            given.options.origin_row = ways[i].origin_row;
            given.options.origin_col = ways[i].origin_col;
            check_convolution(given);
        }
}

TEST_TABLE(every_mode_border_and_origin, ON_EVERY_BACKEND, IMDFT_BORDER_WRAP + 1) {
    static const struct size kernels[] = {{3, 3}, {4, 5}, {1, 6}, {11, 2}};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        struct convolution_case given = plain_convolution(37, 45, kernels[i].rows, kernels[i].cols);
        given = vary_convolution(given, _i + (int)i);
        given.options.border = (imdft_border)_i;
        given.options.border_value = -0.5;
        check_modes_and_origins(given);
    }
}

TEST_TABLE(borders_repeat_under_a_kernel_larger_than_the_image, ON_EVERY_BACKEND, 5) {
    static const struct size images[] = {{1, 1}, {1, 5}, {4, 1}, {2, 2}, {3, 7}};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        struct convolution_case given = vary_convolution(plain_convolution(images[i].rows, images[i].cols, 14, 31), _i);
        if (i == COUNT_OF(images) - 1)
            check_modes_and_origins(given);
        else
            check_convolution(given);
    }
    check_convolution(vary_convolution(plain_convolution(20, 30, 300, 211), _i));
}

static const struct size kernels[] = {
    {300, 300}, {256, 256}, {255, 255}, {200, 200}, {129, 129}, {128, 128}, {127, 127}, {97, 97}, {65, 65},
    {64, 64},   {63, 63},   {48, 48},   {33, 33},   {32, 32},   {31, 31},   {24, 24},   {17, 17}, {16, 16},
    {15, 15},   {13, 13},   {11, 11},   {10, 10},   {9, 9},     {8, 8},     {7, 7},     {6, 6},   {5, 5},
    {4, 4},     {3, 3},     {2, 2},     {1, 1},     {1, 300},   {300, 1},   {3, 127},   {126, 5}, {1, 9},
    {9, 1},     {2, 31},    {30, 7},    {63, 15},   {40, 250},  {5, 3}};

TEST_TABLE(kernels_of_every_size, ON_EVERY_BACKEND, COUNT_OF(kernels)) {
    struct convolution_case given = vary_convolution(several_tiles(kernels[_i].rows, kernels[_i].cols), _i);
    given.options.mode = _i % 7 == 3 ? IMDFT_MODE_FULL : _i % 7 == 5 ? IMDFT_MODE_VALID : IMDFT_MODE_SAME;
    check_convolution(given);
}

TEST_TABLE(each_kernel_size_to_300, ON_EVERY_BACKEND | LONG, 30) {
    for (int size = _i + 1; size <= 300; size += 30) {
        check_convolution(vary_convolution(several_tiles(size, size), size));
        check_convolution(vary_convolution(several_tiles(size, 1 + size * 7 % 300), size + 1));
    }
}

static const int typical_kernels[] = {3, 7, 15, 31, 63, 127};

/* Rows of a multiple of 16 pixels let a back end use its widest loads. */
TEST_TABLE(aligned_images, ON_EVERY_BACKEND, COUNT_OF(typical_kernels)) {
    int size = typical_kernels[_i];
    struct convolution_case given = plain_convolution(by_backend(256, 768), by_backend(384, 1024), size, size);
    given.options.border = IMDFT_BORDER_CONSTANT;
    given.through_convolver = true;
    check_convolution(given);
}

/* Results that end just before, on and just after the edge of a tile. */
TEST_TABLE(every_image_size_round_a_tile, ON_EVERY_BACKEND, 4) {
    int size = typical_kernels[_i];
    for (int tile = 32; tile <= 128; tile *= 2)
        for (int extra = -1; extra <= 1; extra++) {
            int step = tile - size + 1;
            check_convolution(
                vary_convolution(plain_convolution(step - extra, 2 * step + extra, size, size), tile + extra));
        }
}

TEST_TABLE(integer_pixels_with_channels, ON_EVERY_BACKEND, 6 * 4) {
    static const int channels[] = {1, 3, 4}, sizes[] = {3, 12, 31, 100};
    int size = sizes[_i / 6];
    struct convolution_case given = plain_convolution(by_backend(131, 403), by_backend(200, 540), size, size + 1);
    given.src.type = given.options.type = _i % 2 ? IMDFT_U16 : IMDFT_U8;
    given.src.channels = channels[_i / 2 % 3];
    given = vary_convolution(given, _i + _i / 6);
    given.options.border_value *= 100;
    check_convolution(given);
}

TEST_TABLE(every_pair_of_types, ON_EVERY_BACKEND, IMDFT_F64) {
    for (int type = 0; type <= IMDFT_F64; type++) {
        struct convolution_case given = plain_convolution(41, 70, 5, 8);
        given.src.type = (imdft_type)(IMDFT_U8 + _i);
        given.src.channels = 1 + type % 3;
        given.options.type = (imdft_type)type;
        check_convolution(vary_convolution(given, _i + type));
    }
}

TEST(every_type_of_kernel, ON_EVERY_BACKEND) {
    for (int type = IMDFT_U8; type <= IMDFT_F64; type++)
        for (int in_double = 0; in_double < 2; in_double++) {
            struct convolution_case given = plain_convolution(41, 70, 6, 5);
            given.kernel.type = (imdft_type)type;
            given.src.type = in_double ? IMDFT_F64 : IMDFT_F32;
            check_convolution(vary_convolution(given, 2 * type + in_double));
        }
}

TEST_TABLE(double_precision, ON_EVERY_BACKEND, COUNT_OF(typical_kernels)) {
    struct convolution_case given =
        plain_convolution(by_backend(201, 403), by_backend(263, 540), typical_kernels[_i], typical_kernels[_i] + 1);
    given.src.type = given.kernel.type = IMDFT_F64;
    check_convolution(vary_convolution(given, _i));
}

TEST_TABLE(batches_banks_and_channel_kernels, ON_EVERY_BACKEND, 6 * 3) {
    static const struct {
        int src_planes, kernel_planes, channels, kernel_channels;
    } pairings[] = {{5, 1, 1, 1}, {1, 5, 1, 1}, {3, 3, 1, 1}, {1, 1, 3, 3}, {1, 2, 2, 2}, {2, 2, 5, 1}};
    static const int sizes[] = {4, 19, 70};
    int size = sizes[_i / 6];
    struct convolution_case given = {
        .src = {pairings[_i % 6].src_planes, 101, by_backend(150, 290), pairings[_i % 6].channels, IMDFT_F32},
        .kernel = {pairings[_i % 6].kernel_planes, size + 1, size, pairings[_i % 6].kernel_channels, IMDFT_F32}};
    check_convolution(vary_convolution(given, _i));
}

TEST(each_method_on_request, ON_EVERY_BACKEND) {
    for (int method = IMDFT_METHOD_DIRECT; method <= IMDFT_METHOD_FFT; method++)
        for (int size = 1; size <= 81; size *= 9) {
            struct convolution_case given = vary_convolution(plain_convolution(50, 67, size, size), size);
            given.options.method = (imdft_method)method;
            struct convolution convolution = convolution_prepare(given);
            if (EXPECT_OK(convolution_run(test_ctx(), &convolution)))
                convolution_expect(&convolution, guarded_result(convolution.dst));
        }
}

static const struct {
    struct size image, kernel;
} long_lines[] = {{{150, 4100}, {31, 255}}, {{4100, 150}, {255, 31}}, {{70, 4500}, {65, 127}}, {{4500, 70}, {127, 65}},
                  {{40, 9001}, {9, 301}},   {{9001, 40}, {301, 9}},   {{3, 7000}, {1, 5000}},  {{7000, 3}, {5000, 2}}};

TEST_TABLE(long_rows_and_columns, ON_EVERY_BACKEND, COUNT_OF(long_lines)) {
    struct size image = long_lines[_i].image, kernel = long_lines[_i].kernel;
    check_convolution(vary_convolution(plain_convolution(image.rows, image.cols, kernel.rows, kernel.cols), _i));
}

TEST_TABLE(video_frames, ON_CUDA, 5) {
    static const int frames[][3] = {
        {2160, 3840, 127}, {2161, 3841, 31}, {1080, 1920, 255}, {1080, 1920, 7}, {720, 1280, 63}};
    const int *frame = frames[_i];
    check_convolution(vary_convolution(plain_convolution(frame[0], frame[1], frame[2], frame[2]), _i));
}

/* One F32 accumulator over this many taps is off by 9e-4. */
TEST(a_large_box_stays_accurate, ON_EVERY_BACKEND) {
    struct convolution convolution = convolution_prepare_values(
        (struct convolution_case){0}, values_uniform(image_shape(40, 70, IMDFT_F32), 1, 0.9, 1),
        values_constant(image_shape(255, 255, IMDFT_F32), 1.0 / (255 * 255)));
    convolution_check_every_algorithm(test_ctx(), &convolution);
}

TEST_TABLE(a_pedestal_under_a_positive_kernel_stays_accurate, ON_EVERY_BACKEND, 3) {
    int size = typical_kernels[2 * _i + 1];
    struct convolution convolution = convolution_prepare_values(
        (struct convolution_case){0}, values_uniform(image_shape(200, 300, IMDFT_U16), 1, 59990, 60010),
        values_uniform(image_shape(size, size, IMDFT_F32), 2, 0, 1));
    convolution_check_every_algorithm(test_ctx(), &convolution);
}
