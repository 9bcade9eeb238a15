#include "io/files.h"

#if IMDFT_HAS_TIFF
#include <tiffio.h>

struct encoding {
    const char *mode;
    int compression;
    bool is_tiled, channels_apart;
};

static void describe_page(TIFF *tiff, int rows, int cols, int channels, int bits, int format) {
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, rows);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, cols);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
}

enum { SIDE = 16 };

static void write_piece(TIFF *tiff, struct values image, struct encoding encoding, struct position corner) {
    struct values piece = values_zero((struct shape){1, SIDE, encoding.is_tiled ? SIDE : image.shape.cols,
                                                     encoding.channels_apart ? 1 : 3, image.shape.type});
    FOR_EACH_POSITION(at, piece.shape) {
        struct position from = {corner.plane, corner.row + at.row, corner.col + at.col, corner.channel + at.channel};
        if (from.row < image.shape.rows && from.col < image.shape.cols)
            *values_at(piece, at) = *values_at(image, from);
    }
    imdft_mat *mat = guarded_input(piece, PLACE_DENSE);
    int rows = image.shape.rows - corner.row < SIDE ? image.shape.rows - corner.row : SIDE;
    if (encoding.is_tiled)
        TIFFWriteTile(tiff, mat->data, corner.col, corner.row, 0, corner.channel);
    else
        TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, corner.row, corner.channel), mat->data,
                              rows * TIFFScanlineSize(tiff));
}

static void make_tiff(struct values image, struct encoding encoding) {
    struct shape shape = image.shape;
    TIFF *tiff = TIFFOpen("a.tif", encoding.mode);
    for (struct position at = {0}; at.plane < shape.planes; at.plane++) {
        describe_page(tiff, shape.rows, shape.cols, 3, 8 * (int)imdft_type_size(shape.type),
                      type_is_integer(shape.type) ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, encoding.compression);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, encoding.channels_apart ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, encoding.is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, SIDE);
        if (encoding.is_tiled)
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, SIDE);
        for (at.channel = 0; at.channel < (encoding.channels_apart ? 3 : 1); at.channel++)
            for (at.row = 0; at.row < shape.rows; at.row += SIDE)
                for (at.col = 0; at.col < (encoding.is_tiled ? shape.cols : 1); at.col += SIDE)
                    write_piece(tiff, image, encoding, at);
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
}

static const struct encoding encodings[] = {
    {"wl", COMPRESSION_NONE, false, false},      {"wb", COMPRESSION_NONE, false, true},
    {"wb", COMPRESSION_LZW, true, false},        {"wl8", COMPRESSION_ADOBE_DEFLATE, true, true},
    {"wb8", COMPRESSION_PACKBITS, false, false},
};

TEST_TABLE(strips_tiles_and_byte_orders, ON_CPU, COUNT_OF(encodings)) {
    static const imdft_type types[] = {IMDFT_U8, IMDFT_U16, IMDFT_F32, IMDFT_F64};
    enter_new_folder();
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct values image = values_random((struct shape){2, 21, 37, 3, types[i]}, i);
        make_tiff(image, encodings[_i]);
        expect_equal(file_values("a.tif"), image);
    }
}

/* A page whose only strip is `data`, whatever its size says. */
static TIFF *raw_page(TIFF *tiff, int rows, int cols, int bits, int format, struct bytes data) {
    describe_page(tiff, rows, cols, 1, bits, format);
    TIFFWriteRawStrip(tiff, 0, data.data, (tmsize_t)data.size);
    TIFFWriteDirectory(tiff);
    return tiff;
}

static const char *one_page(int rows, int cols, int bits, int format, struct bytes data) {
    TIFFClose(raw_page(TIFFOpen("a.tif", "w"), rows, cols, bits, format, data));
    return "a.tif";
}

TEST(other_sample_formats, ON_CPU) {
    enter_new_folder();
    expect_equal(file_values(one_page(1, 2, 8, SAMPLEFORMAT_INT, LITERAL("\x80\1"))),
                 values_from(image_shape(1, 2, IMDFT_S16), LIST(-128, 1)));
    expect_equal(file_values(one_page(2, 2, 1, SAMPLEFORMAT_UINT, LITERAL("\x80\xc0"))),
                 values_from(image_shape(2, 2, IMDFT_U8), LIST(255, 0, 255, 255)));
    expect_unreadable(one_page(1, 2, 12, SAMPLEFORMAT_UINT, LITERAL("abc")), IMDFT_ERROR_FORMAT, "12 bits");
}

TEST(a_palette_expands, ON_CPU) {
    enter_new_folder();
    uint16_t red[2] = {0, 257 * 10}, green[2] = {257 * 20, 0}, blue[2] = {65535, 257 * 30};
    TIFF *tiff = TIFFOpen("a.tif", "w");
    describe_page(tiff, 1, 2, 1, 1, SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, red, green, blue);
    TIFFWriteRawStrip(tiff, 0, "\x80", 1);
    TIFFClose(tiff);
    expect_equal(file_values("a.tif"), values_from((struct shape){1, 1, 2, 3, IMDFT_U8}, LIST(10, 0, 30, 0, 20, 255)));
}

TEST(pages_must_be_alike_except_thumbnails, ON_CPU) {
    enter_new_folder();
    for (int is_thumbnail = 0; is_thumbnail < 2; is_thumbnail++) {
        TIFF *tiff = raw_page(TIFFOpen("a.tif", "w"), 1, 2, 8, SAMPLEFORMAT_UINT, LITERAL("\1\2"));
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, is_thumbnail ? FILETYPE_REDUCEDIMAGE : 0);
        raw_page(tiff, 1, 1, 8, SAMPLEFORMAT_UINT, LITERAL("\7"));
        TIFFClose(raw_page(tiff, 1, 2, 8, SAMPLEFORMAT_UINT, LITERAL("\3\4")));
        if (is_thumbnail)
            expect_equal(file_values("a.tif"), values_from((struct shape){2, 1, 2, 1, IMDFT_U8}, LIST(1, 2, 3, 4)));
        else
            expect_unreadable("a.tif", IMDFT_ERROR_FORMAT, "page 2 is 1x1 u8 but page 1 is 1x2 u8");
    }
}

TEST(a_missing_page_is_refused, ON_CPU) {
    enter_new_folder();
    struct bytes file = file_bytes(put_values("a.tif", values_zero((struct shape){3, 30, 30, 1, IMDFT_U8})));
    file.size -= 500;
    expect_unreadable(put_bytes("a.tif", file), IMDFT_ERROR_FORMAT, "truncated");
}

TEST(false_sizes_are_refused, ON_CPU) {
    enter_new_folder();
    expect_unreadable(one_page(2000000000, 9000, 8, SAMPLEFORMAT_UINT, LITERAL("a")), IMDFT_ERROR_LIMIT, "limit");
    expect_unreadable(one_page(50000, 50000, 8, SAMPLEFORMAT_UINT, LITERAL("a")), IMDFT_ERROR_FORMAT, "truncated");
}

#else

TEST(is_refused_without_libtiff, ON_CPU) {
    enter_new_folder();
    expect_unreadable(put_bytes("a.tif", LITERAL("II*\0\x08\0\0\0")), IMDFT_ERROR_FORMAT, "libtiff");
    imdft_mat *pixel = guarded_input(values_zero(image_shape(1, 1, IMDFT_U8)), PLACE_DENSE);
    EXPECT_STATUS(imdft_write("b.tif", pixel, NULL), IMDFT_ERROR_FORMAT, "libtiff");
}

#endif
