#include "io/files.h"
#include <png.h>
#include <zlib.h>

struct png_case {
    int colour, depth, cols;
    const char *row;
    bool has_transparency;
    int channels;
    double wanted[8];
};

static const struct png_case cases[] = {
    {PNG_COLOR_TYPE_GRAY, 1, 3, "\xa0", false, 1, {255, 0, 255}},
    {PNG_COLOR_TYPE_GRAY, 2, 4, "\x1b", false, 1, {0, 85, 170, 255}},
    {PNG_COLOR_TYPE_GRAY, 4, 2, "\x1e", false, 1, {17, 238}},
    {PNG_COLOR_TYPE_GRAY, 8, 2, "\x40\x80", false, 1, {64, 128}},
    {PNG_COLOR_TYPE_GRAY, 16, 2, "\x12\x34\xff\x01", false, 1, {0x1234, 0xff01}},
    {PNG_COLOR_TYPE_GRAY, 4, 2, "\x1e", true, 2, {17, 0, 238, 255}},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 1, "\x09\x80", false, 2, {9, 128}},
    {PNG_COLOR_TYPE_PALETTE, 1, 2, "\x80", false, 3, {40, 50, 60, 10, 20, 30}},
    {PNG_COLOR_TYPE_PALETTE, 8, 2, "\1\0", true, 4, {40, 50, 60, 255, 10, 20, 30, 7}},
    {PNG_COLOR_TYPE_RGB, 8, 2, "\1\2\3\1\2\4", true, 4, {1, 2, 3, 0, 1, 2, 4, 255}},
    {PNG_COLOR_TYPE_RGB_ALPHA, 16, 1, "\0\1\1\0\0\3\4\0", false, 4, {1, 256, 3, 1024}},
};

/* With a gamma chunk, which must be ignored. */
static void make_png(const char *path, const struct png_case *form, int interlace) {
    static const png_color palette[] = {{10, 20, 30}, {40, 50, 60}};
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, form->cols, 1, form->depth, form->colour, interlace, 0, 0);
    png_set_gAMA(png, info, 0.35);
    if (form->colour == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 2);
    if (form->has_transparency)
        png_set_tRNS(png, info, (const png_byte[]){7}, 1, &(png_color_16){.red = 1, .green = 2, .blue = 3, .gray = 1});
    png_write_info(png, info);
    png_write_image(png, (png_bytep[]){(png_bytep)form->row});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST_TABLE(expands_to_stored_values, ON_CPU, COUNT_OF(cases)) {
    enter_new_folder();
    const struct png_case *form = &cases[_i];
    struct shape shape = {1, 1, form->cols, form->channels, form->depth == 16 ? IMDFT_U16 : IMDFT_U8};
    for (int interlace = 0; interlace < 2; interlace++) {
        make_png("a.png", form, interlace);
        expect_equal(file_values("a.png"), values_from(shape, form->wanted));
    }
}

TEST(damaged_pixels_are_refused, ON_CPU) {
    enter_new_folder();
    struct bytes file = file_bytes(put_values("a.png", values_random(image_shape(20, 20, IMDFT_U8), 1)));
    file.data[file.size / 2] ^= 1;
    expect_unreadable(put_bytes("a.png", file), IMDFT_ERROR_FORMAT, "damaged PNG");
}

static const char *claim_size(uint32_t rows, uint32_t cols) {
    enum { HEADER_CHUNK = 12, WIDTH = 16, HEIGHT = 20, CHECKSUM = 29 };
    struct bytes file = file_bytes(put_values("a.png", values_zero(image_shape(1, 1, IMDFT_U8))));
    png_save_uint_32(file.data + WIDTH, cols);
    png_save_uint_32(file.data + HEIGHT, rows);
    png_save_uint_32(file.data + CHECKSUM, (uint32_t)crc32(0, file.data + HEADER_CHUNK, CHECKSUM - HEADER_CHUNK));
    return put_bytes("a.png", file);
}

TEST(false_sizes_are_refused, ON_CPU) {
    enter_new_folder();
    expect_unreadable(claim_size(100000, 100000), IMDFT_ERROR_LIMIT, "10000000000 bytes");
    expect_unreadable(claim_size(60000, 60000), IMDFT_ERROR_FORMAT, "truncated");
    expect_unreadable(claim_size(1, 2000000000), IMDFT_ERROR_FORMAT, "truncated");
}

TEST(sides_may_pass_libpngs_default_limit, ON_CPU) {
    enter_new_folder();
    struct values line = values_constant(image_shape(1, 1000001, IMDFT_U8), 9);
    expect_equal(file_values(put_values("a.png", line)), line);
}
