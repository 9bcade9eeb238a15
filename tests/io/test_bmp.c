#include "io/files.h"

/* One column and two rows, of 24 bits. */
static const char *put_bmp(size_t offset, struct bytes patch) {
    struct bytes file = bytes_join(LITERAL("BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0"
                                           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
                                   LITERAL("\1\2\3\0\4\5\6\0"));
    memcpy(file.data + offset, patch.data, patch.size);
    return put_bytes("a.bmp", file);
}

enum { WIDTH = 18, HEIGHT = 22, BITS = 28, COMPRESSION = 30 };

TEST(rows_run_either_way_and_colours_are_rgb, ON_CPU) {
    NEEDS_STB();
    enter_new_folder();
    struct shape shape = {1, 2, 1, 3, IMDFT_U8};
    expect_equal(file_values(put_bmp(0, LITERAL(""))), values_from(shape, LIST(6, 5, 4, 3, 2, 1)));
    expect_equal(file_values(put_bmp(HEIGHT, LITERAL("\xfe\xff\xff\xff"))), values_from(shape, LIST(3, 2, 1, 6, 5, 4)));
}

TEST(bad_headers_are_refused, ON_CPU) {
    NEEDS_STB();
    enter_new_folder();
    expect_unreadable(put_bmp(HEIGHT, LITERAL("\3")), IMDFT_ERROR_FORMAT, "truncated");
    expect_unreadable(put_bmp(WIDTH, LITERAL("\0\x50\0\0\0\x50")), IMDFT_ERROR_FORMAT, "truncated");
    expect_unreadable(put_bmp(WIDTH, LITERAL("\0\0\1\0\0\0\1")), IMDFT_ERROR_LIMIT, "65536x65536x3");
    expect_unreadable(put_bmp(BITS, LITERAL("\0")), IMDFT_ERROR_FORMAT, "0 bits");
    expect_unreadable(put_bmp(COMPRESSION, LITERAL("\1")), IMDFT_ERROR_FORMAT, "compressed");
}
