#include "cli/shell.h"
#include "reference/reference.h"
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

static const struct {
    const char *words;
    imdft_convolve_options options;
} cases[] = {
    {"", {.mode = IMDFT_MODE_SAME}},
    {"--correlate --origin -1,1 --border wrap",
     {.correlate = 1, .origin_row = -1, .origin_col = 1, .border = IMDFT_BORDER_WRAP}},
    {"--mode valid --method direct", {.mode = IMDFT_MODE_VALID}},
    {"--mode=full --method=fft --border reflect", {.mode = IMDFT_MODE_FULL, .border = IMDFT_BORDER_REFLECT}},
    {"--border-value -7", {.border = IMDFT_BORDER_CONSTANT, .border_value = -7}},
    {"--border replicate --type f64", {.border = IMDFT_BORDER_REPLICATE, .type = IMDFT_F64}},
    {"--mode full --border reflect101", {.mode = IMDFT_MODE_FULL, .border = IMDFT_BORDER_REFLECT_101}},
};

TEST_TABLE(options_mean_what_they_say, ON_CPU, COUNT_OF(cases)) {
    enter_new_folder();
    struct values image = values_random((struct shape){1, 20, 31, 3, IMDFT_U8}, 1);
    struct values kernel = values_random(image_shape(4, 5, IMDFT_F64), 2);
    put_values("in.png", image);
    put_values("k.csv", kernel);
    char line[200];
    snprintf(line, sizeof line, "imdft convolve in.png out.npy --kernel k.csv %s", cases[_i].words);
    shell_ok(line);
    expect_near(file_values("out.npy"), reference_convolve(image, kernel, &cases[_i].options), 2e-6 * 20 * 255);
}

static struct values box_blurred(struct values image, int size, imdft_type type) {
    struct values kernel = values_constant(image_shape(size, size, IMDFT_F64), 1.0 / (size * size));
    return reference_convolve(image, kernel, &(imdft_convolve_options){.type = type});
}

TEST(an_image_keeps_its_type_and_may_replace_its_input, ON_EVERY_BACKEND) {
    enter_new_folder();
    struct values image = values_random((struct shape){1, 70, 90, 3, IMDFT_U16}, 1);
    put_values("a.png", image);
    struct outcome outcome = shell("imdft convolve a.png a.png --kernel box:15 --verbose");
    char report[40];
    snprintf(report, sizeof report, "convolve on %s", test_backend());
    EXPECT(outcome.status == 0 && strstr(outcome.err, report) && strstr(outcome.err, " ms\n") &&
               strstr(outcome.err, imdft_ctx_device_name(test_ctx())),
           "%s", outcome.err);
    expect_near(file_values("a.png"), box_blurred(image, 15, IMDFT_U16), 0.7);
}

TEST(kernels_by_name_and_normalised, ON_CPU) {
    enter_new_folder();
    put_text("dot.txt", "12");
    put_npy("k.npy", "{'descr': '<i8', 'fortran_order': False, 'shape': (1, 3)}",
            LITERAL("\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"));
    ck_assert_str_eq(
        shell_ok("spread() { imdft convolve dot.txt out.txt --mode full --type s16 --kernel \"$@\"; cat out.txt; }\n"
                 "spread k.npy; spread k.npy --normalize-kernel; spread motion:3,90; spread disk:1\n"
                 "spread Box:2; spread gaussian:0.1"),
        "12 24 12\n3 6 3\n4\n4\n4\n0 2 0\n2 2 2\n0 2 0\n3 3\n3 3\n12\n");
}

TEST(a_npy_keeps_its_number_of_axes, ON_CPU) {
    static const char *const shapes[][2] = {
        {"(4,)", ""}, {"(2, 2, 1)", ""}, {"(1, 2, 2)", "--stack"}, {"(2, 2)", "--stack"}, {"(1, 2, 2, 1)", ""}};
    enter_new_folder();
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char text[100];
        snprintf(text, sizeof text, "{'descr': '|u1', 'fortran_order': False, 'shape': %s}", shapes[i][0]);
        put_npy("a.npy", text, LITERAL("abcd"));
        snprintf(text, sizeof text, "imdft convolve a.npy b.npy --kernel box:1 %s", shapes[i][1]);
        shell_ok(text);
        EXPECT(strstr((const char *)file_bytes("b.npy").data + 10, shapes[i][0]), "%s changed", shapes[i][0]);
    }
}

TEST(a_batch_goes_on_past_bad_files, ON_EVERY_BACKEND) {
    enter_new_folder();
    struct values narrow = values_random(image_shape(20, 30, IMDFT_U8), 1);
    struct values wide = values_random((struct shape){1, 9, 14, 3, IMDFT_U16}, 2);
    put_values("a.png", narrow);
    put_text("b.png", "\x89PNG");
    put_values("c d.ppm", wide);
    struct outcome outcome =
        shell_fails("imdft convolve a.png b.png c*.ppm out/new/ --kernel box:3", 1, "1 of 3 files");
    EXPECT(strstr(outcome.err, "b.png") && !strchr(outcome.err, '\r'), "%s", outcome.err);
    ck_assert_str_eq(shell_ok("ls -A out/new"), "a.png\nc d.ppm\n");
    expect_near(file_values("out/new/a.png"), box_blurred(narrow, 3, IMDFT_U8), 0.51);
    expect_near(file_values("out/new/c d.ppm"), box_blurred(wide, 3, IMDFT_U16), 0.7);
    shell_ok("imdft convolve a.png out --kernel box:3 --format npy");
    expect_near(file_values("out/a.npy"), box_blurred(narrow, 3, IMDFT_F32), 1e-3);
}

TEST(inputs_of_one_name_are_not_written_over_each_other, ON_CPU) {
    enter_new_folder();
    shell_ok("mkdir x y; echo 1 >x/a.txt; echo 2 >y/a.txt; echo 3 >x/b.txt");
    shell_fails("imdft convolve x/*.txt y/a.txt y --kernel box:1", 1, "would also be written to y/a.txt");
    ck_assert_str_eq(shell_ok("cat y/a.txt y/b.txt"), "2\n3\n");
}

TEST(a_terminal_shows_progress, ON_CPU) {
    enter_new_folder();
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        SKIP("there are no pseudo-terminals");
    int other_end = open(ptsname(terminal), O_RDWR | O_NOCTTY); /* keeps what was written readable */
    char line[200], shown[4096] = "";
    snprintf(line, sizeof line,
             "echo 1 | tee a.txt >b.txt; { imdft convolve a.txt b.txt out --kernel box:3; echo . >&2; } 2>%s",
             ptsname(terminal));
    shell_ok(line);
    for (ssize_t length = 0, count = 1; count > 0 && !strchr(shown, '\n'); length += count)
        count = read(terminal, shown + length, sizeof shown - 1 - (size_t)length);
    EXPECT(strstr(shown, "0% 1/2 a.txt") && strstr(shown, "100% 2/2 b.txt") && strstr(shown, "\r\033[K.\r\n"), "%s",
           shown);
    close(other_end);
    close(terminal);
}

TEST(large_npy_files_are_mapped_in_and_out, ON_EVERY_BACKEND) {
    enum { ROWS = 2100, COLS = 2050 };
    enter_new_folder();
    struct values image = values_random(image_shape(ROWS, COLS, IMDFT_F32), 1);
    struct values kernel = values_random(image_shape(6, 9, IMDFT_F32), 2);
    put_values("a.npy", image);
    put_values("k.npy", kernel);
    shell_fails("ulimit -f 1000; imdft convolve a.npy a.npy --kernel k.npy", 1, "too large");
    struct outcome outcome =
        shell("imdft convolve a.npy a.npy --kernel k.npy --mode full --memory-limit 16M --verbose");
    EXPECT(outcome.status == 0 && strstr(outcome.err, "mapped a.npy") && strstr(outcome.err, "f32, mapped"), "%s",
           outcome.err);
    ck_assert_int_eq(count_files(), 2);

    struct values result = file_values("a.npy");
    REQUIRE(shapes_equal(result.shape, image_shape(ROWS + 5, COLS + 8, IMDFT_F32)), "wrong shape");
    for (struct position at = {0}; at.row < result.shape.rows; at.row++, at.col = at.row * 37 % result.shape.cols) {
        double wanted = reference_convolve_at(image, kernel, &(imdft_convolve_options){.mode = IMDFT_MODE_FULL}, at);
        REQUIRE(fabs(*values_at(result, at) - wanted) < 2e-6 * 54, "wrong at %d,%d", at.row, at.col);
    }
}
