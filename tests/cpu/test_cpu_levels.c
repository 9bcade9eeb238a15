/* Every instruction set that this machine has, on cases that reach each of the vector loops. */
#include "convolution/convolution_case.h"
#include "cpu/each_level.h"
#include "transforms/transform_case.h"

static const struct {
    int planes, rows, cols, channels;
    imdft_axes axes;
} transforms[] = {
    {1, 2, 2, 1, IMDFT_AXES_2D},       {1, 3, 5, 1, IMDFT_AXES_2D},         {1, 48, 240, 1, IMDFT_AXES_2D},
    {1, 77, 51, 1, IMDFT_AXES_2D},     {1, 131, 2 * 127, 1, IMDFT_AXES_2D}, {1, 2 * 257, 139, 1, IMDFT_AXES_2D},
    {3, 18, 36, 3, IMDFT_AXES_2D},     {10, 12, 35, 1, IMDFT_AXES_3D},      {1, 33, 2048, 1, IMDFT_AXES_ROWS},
    {1, 1080, 70, 1, IMDFT_AXES_COLS}, {1, 45, 37, 1, IMDFT_AXES_COLS},     {1, 1, 8192, 1, IMDFT_AXES_2D},
    {1, 1, 6561, 1, IMDFT_AXES_2D},    {1, 1, 4099, 1, IMDFT_AXES_2D},      {1, 1, 2 * 4099, 1, IMDFT_AXES_2D},
    {1, 40000, 1, 2, IMDFT_AXES_COLS}, {1, 1, 131 * 137, 1, IMDFT_AXES_2D},
};

TEST_TABLE(transforms_match_the_reference, ON_CPU, 2 * COUNT_OF(transforms)) {
    int index = _i / 2;
    imdft_axes axes = transforms[index].axes;
    struct shape shape = {transforms[index].planes, transforms[index].rows, transforms[index].cols,
                          transforms[index].channels, _i % 2 == 0 ? IMDFT_F32 : IMDFT_F64};
    struct transform_case whole = {
        CALL_DFT, shape, {.axes = axes, .scale = index % 3}, _i % PLACE_COUNT, index % PLACE_COUNT};
    struct transform_case padded = whole;
    padded.options.rows = axes == IMDFT_AXES_ROWS ? 0 : shape.rows;
    padded.options.cols = axes == IMDFT_AXES_COLS ? 0 : shape.cols;
    padded.shape.rows -= padded.options.rows / 3;
    padded.shape.cols -= padded.options.cols / 3;
    FOR_EACH_LEVEL {
        check_transform_kinds(whole, ONLY_HALF);
        check_transform(padded);
    }
}

static const struct {
    struct shape src, kernel;
    imdft_convolve_options options;
} convolutions[] = {
    {{1, 150, 1100, 1, IMDFT_F32}, {1, 3, 3, 1, IMDFT_F32}, {.correlate = 1}},
    {{1, 301, 700, 1, IMDFT_F32}, {1, 15, 14, 1, IMDFT_F32}, {.border = IMDFT_BORDER_REFLECT}},
    {{1, 200, 333, 1, IMDFT_F64}, {1, 6, 31, 1, IMDFT_F64}, {.border = IMDFT_BORDER_WRAP}},
    {{2, 90, 257, 3, IMDFT_U8}, {1, 7, 7, 1, IMDFT_F32}, {.border = IMDFT_BORDER_REPLICATE, .type = IMDFT_U8}},
    {{1, 70, 130, 2, IMDFT_S16},
     {3, 5, 4, 2, IMDFT_F32},
     {.mode = IMDFT_MODE_FULL, .border_value = 9, .type = IMDFT_S16}},
    {{1, 40, 128, 5, IMDFT_U16}, {1, 2, 9, 1, IMDFT_F32}, {.type = IMDFT_U16}},
    {{1, 64, 130, 1, IMDFT_S32}, {1, 3, 3, 1, IMDFT_F64}, {.mode = IMDFT_MODE_VALID, .type = IMDFT_F64}},
    {{1, 33, 70, 1, IMDFT_F64}, {1, 1, 1, 1, IMDFT_F64}, {.type = IMDFT_S32}},
    {{2, 900, 3, 1, IMDFT_F32}, {1, 6, 3, 1, IMDFT_F32}, {.origin_row = 1, .origin_col = -1}},
    {{1, 5, 2, 1, IMDFT_F32}, {1, 41, 37, 1, IMDFT_F32}, {.correlate = 1}},
};

TEST_TABLE(convolutions_match_the_reference, ON_CPU, COUNT_OF(convolutions)) {
    struct convolution convolution = convolution_prepare(
        (struct convolution_case){convolutions[_i].src, convolutions[_i].kernel, convolutions[_i].options, PLACE_ODD,
                                  PLACE_DENSE, PLACE_ODD, _i % 2 == 0});
    FOR_EACH_LEVEL {
        convolution_check_every_algorithm(test_ctx(), &convolution);
    }
}
