#include "io/files.h"

static void expect_pnm(struct bytes file, int cols, int channels, imdft_type type, const double *wanted) {
    expect_equal(file_values(put_bytes("a.pnm", file)),
                 values_from((struct shape){1, 1, cols, channels, type}, wanted));
}

TEST(values_are_as_stored, ON_CPU) {
    enter_new_folder();
    expect_pnm(LITERAL("P5 2 1 255\n\n "), 2, 1, IMDFT_U8, LIST(10, 32));
    expect_pnm(LITERAL("P5 2 1 255\r\n "), 2, 1, IMDFT_U8, LIST(10, 32));
    expect_pnm(LITERAL("P5\r\n2 1\r\n255\r\n\1\2"), 2, 1, IMDFT_U8, LIST(1, 2));
    expect_pnm(LITERAL("P5\n2 1\n65535\n\x12\x34\xff\1"), 2, 1, IMDFT_U16, LIST(0x1234, 0xff01));
    expect_pnm(LITERAL("P6#one\n1#two\n 1\n\n#three\n1023\n\3\xff\0\1\1\0"), 1, 3, IMDFT_U16, LIST(1023, 1, 256));
    expect_pnm(LITERAL("P2 3 1 15 0 7\n15"), 3, 1, IMDFT_U8, LIST(0, 7, 15));
    expect_pnm(LITERAL("P3 1 1 999 1 2 999\n"), 1, 3, IMDFT_U16, LIST(1, 2, 999));
}

TEST(wide_values_are_written_high_byte_first, ON_CPU) {
    enter_new_folder();
    struct bytes file = file_bytes(put_values("a.pgm", values_constant(image_shape(1, 2, IMDFT_U16), 0x1234)));
    ck_assert_str_eq((const char *)file.data, "P5\n2 1\n65535\n\x12\x34\x12\x34");
}

TEST(bad_files_are_refused, ON_CPU) {
    static const char *const cases[][2] = {
        {"P5 2 2 255\nabc", "truncated"},    {"P5 2 2", "truncated"},      {"P5 -2 2 255\nabcd", "damaged"},
        {"P5 0 2 255\n", "0 columns"},       {"P5 1 1 0\na", "maximum"},   {"P5 1 1 65536\nab", "maximum"},
        {"P2 2 1 9 1 10", "holds 10"},       {"P2 2 1 9 1 x", "value 2"},  {"P4 8 1\na", "PBM"},
        {"P2 50000 50000 9 1", "truncated"}, {"P5 1 1 255xa", "no space"},
    };
    enter_new_folder();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_unreadable(put_text("a.pgm", cases[i][0]), IMDFT_ERROR_FORMAT, cases[i][1]);
    expect_unreadable(put_text("a.pgm", "P5 4294967297 1 255\na"), IMDFT_ERROR_LIMIT, "4294967297 columns");
}
