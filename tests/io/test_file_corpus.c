/* Public test files, against figures from other decoders. IMDFT_TEST_CORPUS names a folder with:
 *   pngsuite/  Willem van Schaik's PngSuite, without the corrupt x*.png; figures from pypng
 *   tiff/      samples from image-tiff, libtiff and exampletiffs; figures from tifffile
 *   jpeg/      samples from Pillow, exif-orientation-examples and the JPEG XL project; figures from Pillow */
#include "io/files.h"
#include <glob.h>
#include <math.h>

/* A sum that depends on where each value is. */
static double digest(struct values values) {
    double sum = 0;
    for (size_t i = 0; i < values_count(values); i++)
        sum += values.data[i] * (double)(i % 251 + 1);
    return sum;
}

static const struct {
    const char *pattern;
    size_t count;
    double digest;
} png_groups[] = {
    {"b*.png", 38, 109569873330}, {"c*.png", 25, 13371907791}, {"e*.png", 1, 72241214},    {"f*.png", 11, 293812299},
    {"g*.png", 18, 27936391797},  {"o*.png", 8, 57726482956},  {"p*.png", 6, 29314704304}, {"s*.png", 36, 994401400},
    {"t*.png", 14, 53521030477},  {"z*.png", 4, 151448208},
};

TEST_TABLE(pngsuite, ON_CPU, COUNT_OF(png_groups)) {
    NEEDS_CORPUS();
    glob_t found;
    REQUIRE(glob(corpus_path("pngsuite", png_groups[_i].pattern), 0, NULL, &found) == 0, "no files");
    double sum = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        sum += digest(file_values(found.gl_pathv[i]));
    EXPECT(found.gl_pathc == png_groups[_i].count && sum == png_groups[_i].digest, "%s: %zu files give %.0f",
           png_groups[_i].pattern, found.gl_pathc, sum);
    globfree(&found);
}

static const struct {
    const char *name;
    struct shape shape;
    double digest;
} tiffs[] = {
    {"gradient-1c-32b-float.tiff", {1, 1, 256, 1, IMDFT_F32}, 20666.274878326803},
    {"minisblack-1c-16b.tiff", {1, 151, 157, 1, IMDFT_U16}, 92150879223.0},
    {"predictor-3-gray-f32.tif", {1, 200, 200, 1, IMDFT_F32}, 2517123.9093508124},
    {"rgb-3c-16b.tiff", {1, 151, 157, 3, IMDFT_U16}, 254668126909.0},
    {"seq-1c-16b-bigendian-68f373a0.tiff", {1, 16, 16, 1, IMDFT_U16}, 5274805.0},
    {"seq-1c-16b-lzw-68f373a0.tiff", {1, 16, 16, 1, IMDFT_U16}, 5274805.0},
    {"seq-1c-16b-tiled-68f373a0.tiff", {1, 16, 16, 1, IMDFT_U16}, 5274805.0},
    {"seq-1c-32f-390fe673.tiff", {1, 16, 16, 1, IMDFT_F32}, 20685.510175358504},
    {"seq-1c-8b-multipage-adeefdcc.tiff", {3, 16, 16, 1, IMDFT_U8}, 13175770.0},
    {"shapes_lzw_tiled.tif", {1, 72, 128, 3, IMDFT_U8}, 741377118.0},
    {"shapes_tiled_multi.tif", {3, 72, 128, 3, IMDFT_U8}, 2227816310.0},
};

TEST_TABLE(tiff_samples, ON_CPU, COUNT_OF(tiffs)) {
    NEEDS_CORPUS();
    if (!IMDFT_HAS_TIFF)
        SKIP("built without libtiff");
    struct values image = file_values(corpus_path("tiff", tiffs[_i].name));
    expect_shape(image.shape, tiffs[_i].shape);
    ck_assert_double_eq_tol(digest(image), tiffs[_i].digest, 1e-6);
}

static const struct {
    const char *name;
    int rows, cols, channels;
    double quarters[4]; /* the first channel's means */
} jpegs[] = {
    {"Portrait_1.jpg", 1800, 1200, 3, {145.0, 178.4, 121.8, 132.4}},
    {"Portrait_6.jpg", 1800, 1200, 3, {145.2, 178.4, 122.0, 132.4}},
    {"flower_progressive.jpg", 1512, 2268, 3, {128.8, 160.7, 154.4, 134.8}},
    {"hopper.jpg", 128, 128, 3, {94.2, 107.8, 81.1, 75.8}},
    {"hopper_gray.jpg", 128, 128, 1, {80.0, 118.7, 63.7, 76.3}},
    {"hopper_orientation_2.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.6}},
    {"hopper_orientation_3.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.6}},
    {"hopper_orientation_4.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.6}},
    {"hopper_orientation_5.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.6}},
    {"hopper_orientation_6.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.6}},
    {"hopper_orientation_7.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.7}},
    {"hopper_orientation_8.jpg", 128, 128, 3, {94.1, 107.8, 81.1, 75.7}},
    {"pil_sample_cmyk.jpg", 100, 100, 3, {55.8, 35.6, 17.2, 12.3}},
    {"pil_sample_rgb.jpg", 100, 100, 3, {52.2, 33.3, 15.5, 11.0}},
};

TEST_TABLE(jpeg_samples, ON_CPU, COUNT_OF(jpegs)) {
    NEEDS_CORPUS();
    NEEDS_STB();
    struct values image = file_values(corpus_path("jpeg", jpegs[_i].name));
    struct shape shape = {1, jpegs[_i].rows, jpegs[_i].cols, jpegs[_i].channels, IMDFT_U8};
    REQUIRE(shapes_equal(image.shape, shape), "it is %s", shape_text(image.shape).text);
    double means[4] = {0};
    for (int row = 0; row < shape.rows; row++)
        for (int col = 0; col < shape.cols; col++)
            means[2 * (2 * row / shape.rows) + 2 * col / shape.cols] +=
                *values_pixel(image, row, col) * 4 / shape.rows / shape.cols;
    for (int i = 0; i < 4; i++)
        ck_assert_double_eq_tol(means[i], jpegs[_i].quarters[i], 0.3);
}
