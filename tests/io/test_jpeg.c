#include "io/exif.h"
#include "io/files.h"

static struct values gradient(int rows, int cols) {
    struct values image = values_zero((struct shape){1, rows, cols, 3, IMDFT_U8});
    FOR_EACH_POSITION(at, image.shape)
        *values_at(image, at) = at.channel == 0 ? 4 * at.row : at.channel == 1 ? 4 * at.col : 200 - at.row;
    return image;
}

static size_t marker_at(struct bytes file, const char *marker) {
    const uint8_t *place = memmem(file.data, file.size, marker, 2);
    REQUIRE(place, "no such marker");
    return (size_t)(place - file.data);
}

TEST(colours_survive_and_quality_counts, ON_CPU) {
    NEEDS_STB();
    enter_new_folder();
    struct values image = gradient(37, 53);
    REQUIRE_OK(imdft_write("low.jpg", guarded_input(image, PLACE_ODD), &(imdft_write_options){.quality = 20}));
    expect_near(file_values(put_values("high.JPEG", image)), image, 4);
    expect_near(file_values("low.jpg"), image, 30);
    EXPECT(file_bytes("low.jpg").size < file_bytes("high.JPEG").size, "quality changed nothing");
}

#define LITTLE_ENDIAN_EXIF "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0"
#define BIG_ENDIAN_EXIF "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0"

static const char *with_orientation(struct bytes file, struct bytes exif, int orientation) {
    struct bytes start = bytes_join(LITERAL("\xff\xd8\xff\xe1\0\x1e"), exif);
    *(uint8_t *)memchr(start.data, '?', start.size) = (uint8_t)orientation;
    return put_bytes("turned.jpg", bytes_join(start, (struct bytes){file.data + 2, file.size - 2}));
}

TEST_TABLE(orientations_turn_upright, ON_CPU, 10) {
    /* EXIF names the sides of the scene that the stored first row and first column show. 0 and 9 are invalid. */
    static const char *const sides[] = {"TL", "TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB", "TL"};
    NEEDS_STB();
    enter_new_folder();
    struct values stored = file_values(put_values("a.jpg", gradient(10, 17)));
    bool is_sideways = strchr("LR", sides[_i][0]);
    struct values upright = values_zero((struct shape){1, is_sideways ? 17 : 10, is_sideways ? 10 : 17, 3, IMDFT_U8});
    FOR_EACH_POSITION(at, stored.shape) {
        int row = strchr("TL", sides[_i][0]) ? at.row : 9 - at.row,
            col = strchr("TL", sides[_i][1]) ? at.col : 16 - at.col;
        *values_at(upright, (struct position){0, is_sideways ? col : row, is_sideways ? row : col, at.channel}) =
            *values_at(stored, at);
    }
    expect_equal(file_values(with_orientation(file_bytes("a.jpg"), LITERAL(LITTLE_ENDIAN_EXIF), _i)), upright);
    expect_equal(file_values(with_orientation(file_bytes("a.jpg"), LITERAL(BIG_ENDIAN_EXIF), _i)), upright);
}

TEST(damaged_exif_says_nothing, ON_CPU) {
    struct bytes exif = bytes_join(LITERAL(LITTLE_ENDIAN_EXIF), LITERAL(""));
    exif.data[24] = 6;
    ck_assert_int_eq(exif_orientation(exif.data, exif.size), 6);
    for (size_t size = 0; size < exif.size; size++)
        ck_assert_int_eq(exif_orientation(exif.data, size), 0);
    memset(exif.data + 10, 0xff, 4);
    ck_assert_int_eq(exif_orientation(exif.data, exif.size), 0);
}

TEST(data_cut_short_is_refused_despite_an_end_marker, ON_CPU) {
    enum { LAST_BLOCK_BYTES = 120 }; /* a cut there can leave a block that decodes */
    NEEDS_STB();
    enter_new_folder();
    struct bytes file = file_bytes(put_values("a.jpg", values_random((struct shape){1, 32, 32, 3, IMDFT_U8}, 1)));
    for (size_t size = marker_at(file, "\xff\xda") + 14; size < file.size - LAST_BLOCK_BYTES; size += 41)
        expect_unreadable(put_bytes("cut.jpg", bytes_join((struct bytes){file.data, size}, LITERAL("\xff\xd9"))),
                          IMDFT_ERROR_FORMAT, "JPEG");
    put_bytes("longer.jpg", bytes_join(file, LITERAL("a phone's trailer \xff\xd8\xff")));
    expect_equal(file_values("longer.jpg"), file_values("a.jpg"));
}

static const char *patched(const char *marker, size_t offset, struct bytes patch) {
    struct bytes file = file_bytes(put_values("a.jpg", gradient(8, 8)));
    memcpy(file.data + marker_at(file, marker) + offset, patch.data, patch.size);
    return put_bytes("a.jpg", file);
}

TEST(bad_headers_are_refused, ON_CPU) {
    NEEDS_STB();
    enter_new_folder();
    expect_unreadable(patched("\xff\xc0", 5, LITERAL("\xff\xff\xff\xff")), IMDFT_ERROR_LIMIT, "65535x65535x3");
    expect_unreadable(patched("\xff\xc0", 5, LITERAL("\x50\0\x50\0")), IMDFT_ERROR_FORMAT, "truncated");
    expect_unreadable(patched("\xff\xc0", 4, LITERAL("\x0c")), IMDFT_ERROR_FORMAT, "12 bits");
    expect_unreadable(patched("\xff\xc0", 1, LITERAL("\xc9")), IMDFT_ERROR_FORMAT, "arithmetic");
    expect_unreadable(patched("\xff\xc4", 19, LITERAL("\xff\x10")), IMDFT_ERROR_FORMAT, "Huffman");
}

#if !IMDFT_HAS_STB
TEST(is_refused_without_stb, ON_CPU) {
    enter_new_folder();
    expect_unreadable(put_text("a.jpg", "\xff\xd8\xff\xe0"), IMDFT_ERROR_FORMAT, "stb_image");
    EXPECT_STATUS(imdft_write("b.jpg", guarded_input(gradient(1, 1), PLACE_DENSE), NULL), IMDFT_ERROR_FORMAT,
                  "stb_image");
}
#endif
