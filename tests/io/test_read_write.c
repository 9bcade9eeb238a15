/* What holds for every format. */
#include "io/files.h"
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *name;
    bool is_built;
    imdft_type last_type;
    int planes;
    const char *channels;
} lossless[] = {
    {"a.png", true, IMDFT_U16, 1, "1234"},       {"a.pgm", true, IMDFT_U16, 1, "1"},
    {"a.ppm", true, IMDFT_U16, 1, "3"},          {"a.npy", true, IMDFT_CF64, 3, "125"},
    {"a.bmp", IMDFT_HAS_STB, IMDFT_U8, 1, "34"}, {"a.tiff", IMDFT_HAS_TIFF, IMDFT_CF64, 3, "12345"},
};

TEST_TABLE(views_come_back_the_same, ON_CPU, COUNT_OF(lossless)) {
    if (!lossless[_i].is_built)
        SKIP("built without this format");
    enter_new_folder();
    for (imdft_type type = IMDFT_U8; type <= lossless[_i].last_type; type++) {
        for (const char *channels = lossless[_i].channels; *channels; channels++) {
            test_case("%s, %c channels", imdft_type_name(type), *channels);
            struct values image = values_random((struct shape){lossless[_i].planes, 5, 7, *channels - '0', type}, 1);
            imdft_mat *src = guarded_input(image, PLACE_ODD), *dst = guarded_output(image.shape, PLACE_ODD);
            REQUIRE_OK(imdft_write(lossless[_i].name, src, NULL));
            REQUIRE_OK(imdft_read(lossless[_i].name, dst, NULL));
            expect_equal(guarded_result(dst), image);
            expect_unchanged(src);
        }
    }
}

static struct values small_image(void) {
    return values_random(image_shape(8, 8, IMDFT_U8), 1);
}

TEST(content_counts_and_names_do_not, ON_CPU) {
    enter_new_folder();
    put_values("caf\xc3\xa9 au lait.PNG", small_image());
    REQUIRE(rename("caf\xc3\xa9 au lait.PNG", "really a png.jpg") == 0, "cannot rename");
    imdft_file_info info;
    imdft_mat *mat = test_empty_mat();
    REQUIRE_OK(imdft_read_with_info("really a png.jpg", mat, &info, NULL));
    ck_assert_str_eq(info.format, "PNG");
    expect_equal(mat_values(mat), small_image());

    char longest[256] = "";
    memcpy((char *)memset(longest, 'n', 251) + 251, ".npy", 5);
    expect_equal(file_values(put_values(longest, small_image())), small_image());
}

TEST(a_pipe_can_be_read, ON_CPU) {
    enter_new_folder();
    struct values image = values_random(image_shape(300, 300, IMDFT_F32), 1);
    put_values("a.npy", image);
    REQUIRE(run_script("mkfifo pipe; cat a.npy >pipe &") == 0, "cannot make a pipe");
    expect_equal(file_values("pipe"), image);
}

TEST(every_truncation_is_refused, ON_CPU) {
    enter_new_folder();
    for (int i = 0; i < sample_file_count(); i++) {
        const char *name = sample_file_names[i];
        if (strstr(name, ".csv")) /* a shorter table is a table */
            continue;
        struct bytes file = file_bytes(put_values(name, small_image()));
        /* A TIFF ends with the place of its next page, which libtiff can do without. */
        for (file.size -= strstr(name, ".tif") ? 5 : 1; file.size > 0; file.size--) {
            test_case("%zu bytes of %s", file.size, name);
            int mark = test_mark();
            expect_unreadable(put_bytes(name, file), IMDFT_ERROR_FORMAT, file.size >= 8 ? "truncated" : NULL);
            test_unwind(mark);
        }
    }
}

TEST(wrong_files_are_refused_with_the_cause, ON_CPU) {
    enter_new_folder();
    expect_unreadable("missing.png", IMDFT_ERROR_IO, "No such file");
    expect_unreadable(".", IMDFT_ERROR_IO, "directory");
    expect_unreadable("/dev/zero", IMDFT_ERROR_FORMAT, "device");
    expect_unreadable(put_text("a.png", ""), IMDFT_ERROR_FORMAT, "empty");
    expect_unreadable(put_text("a.png", "GIF89a\1"), IMDFT_ERROR_FORMAT, "GIF");
    expect_unreadable(put_text("a.npy", "PK\3\4"), IMDFT_ERROR_FORMAT, ".npz");
    expect_unreadable(put_text("a.png", "\177ELF\2\1"), IMDFT_ERROR_FORMAT, "it is not a PNG");
}

TEST(the_limit_is_on_decoded_bytes, ON_CPU) {
    enter_new_folder();
    for (int i = 0; i < sample_file_count(); i++) {
        const char *name = put_values(sample_file_names[i], small_image());
        test_case("%s", name);
        size_t bytes = 0;
        REQUIRE_OK(shape_bytes(file_values(name).shape, &bytes));
        EXPECT_OK(imdft_read(name, test_empty_mat(), &(imdft_read_options){.max_bytes = bytes}));
        EXPECT_STATUS(imdft_read(name, test_empty_mat(), &(imdft_read_options){.max_bytes = bytes - 1}),
                      IMDFT_ERROR_LIMIT, "above the limit");
    }
}

TEST(dst_follows_the_usual_rule, ON_CPU) {
    enter_new_folder();
    put_values("a.png", small_image());
    imdft_mat *wrapped = guarded_output(image_shape(8, 9, IMDFT_U8), PLACE_DENSE);
    EXPECT_REFUSED(imdft_read("a.png", wrapped, NULL), "8x9");
    expect_unchanged(wrapped);
    imdft_mat *owned = owned_input(values_zero(image_shape(2, 2, IMDFT_F32)));
    REQUIRE_OK(imdft_read("a.png", owned, NULL));
    EXPECT_STATUS(imdft_read(put_text("b.pgm", "P2 8 8 9 1 2"), owned, NULL), IMDFT_ERROR_FORMAT, NULL);
    expect_equal(mat_values(owned), small_image());
}

static void expect_unwritable(const char *name, struct shape shape, const char *cause) {
    imdft_mat *src = guarded_input(values_zero(shape), PLACE_DENSE);
    EXPECT_STATUS(imdft_write(name, src, NULL), IMDFT_ERROR_FORMAT, cause);
    EXPECT_STATUS(imdft_write_check(name, src, NULL), IMDFT_ERROR_FORMAT, cause);
}

TEST(nothing_is_converted_on_the_way_out, ON_CPU) {
    enter_new_folder();
    expect_unwritable("a.png", image_shape(2, 2, IMDFT_F32), "PNG holds u8 or u16, not f32");
    expect_unwritable("a.png", (struct shape){2, 2, 2, 1, IMDFT_U8}, "1 plane, not 2");
    expect_unwritable("a.png", (struct shape){1, 2, 2, 33, IMDFT_U8}, "channels, not 33");
    expect_unwritable("a.csv", image_shape(2, 2, IMDFT_CF32), "not cf32");
    expect_unwritable("a.gif", image_shape(2, 2, IMDFT_U8), "extension");
    expect_unwritable("a.png/b", image_shape(2, 2, IMDFT_U8), "extension");
    ck_assert_int_eq(count_files(), 0);
}

static const struct {
    const char *name;
    bool is_built;
    struct shape largest, too_large;
    const char *said;
} size_limits[] = {
    {"a.jpg", IMDFT_HAS_STB, {1, 1, 65500, 1, IMDFT_U8}, {1, 1, 65501, 1, IMDFT_U8}, "1x65501"},
    {"a.jpg", IMDFT_HAS_STB, {1, 65500, 1, 1, IMDFT_U8}, {1, 65501, 1, 1, IMDFT_U8}, "65501x1"},
    {"a.jpg", IMDFT_HAS_STB, {1, 20000, 25000, 1, IMDFT_U8}, {1, 20001, 25000, 1, IMDFT_U8}, "500000000 pixels"},
    {"a.bmp", IMDFT_HAS_STB, {1, 2, 250000000, 1, IMDFT_U8}, {1, 2, 250000001, 1, IMDFT_U8}, "500000000 pixels"},
    {"a.tif", IMDFT_HAS_TIFF, {1, 1, 1, 65535, IMDFT_U8}, {1, 1, 1, 65536, IMDFT_U8}, "65535 channels"},
};

TEST_TABLE(a_size_limit_is_known_before_writing, ON_CPU, COUNT_OF(size_limits)) {
    if (!size_limits[_i].is_built)
        SKIP("built without this format");
    enter_new_folder();
    uint8_t never_read = 0;
    imdft_mat largest = mat_over(NULL, size_limits[_i].largest, IMDFT_HOST);
    imdft_mat too_large = mat_over(&never_read, size_limits[_i].too_large, IMDFT_HOST);
    EXPECT_OK(imdft_write_check(size_limits[_i].name, &largest, NULL));
    EXPECT_STATUS(imdft_write_check(size_limits[_i].name, &too_large, NULL), IMDFT_ERROR_LIMIT, size_limits[_i].said);
    EXPECT_STATUS(imdft_write(size_limits[_i].name, &too_large, NULL), IMDFT_ERROR_LIMIT, size_limits[_i].said);
    ck_assert_int_eq(count_files(), 0);
}

TEST(bad_arguments_are_refused, ON_CPU) {
    enter_new_folder();
    imdft_mat *src = guarded_input(small_image(), PLACE_DENSE), on_gpu = *src;
    on_gpu.device = IMDFT_CUDA(0);
    EXPECT_REFUSED(imdft_read(NULL, test_empty_mat(), NULL), "path");
    EXPECT_REFUSED(imdft_read("a.png", NULL, NULL), "dst");
    EXPECT_REFUSED(imdft_read("a.png", &on_gpu, NULL), "GPU");
    EXPECT_REFUSED(imdft_read("a.png", test_empty_mat(), &(imdft_read_options){.reserved = {[3] = 1}}), "reserved");
    EXPECT_REFUSED(imdft_write(NULL, src, NULL), "path");
    EXPECT_REFUSED(imdft_write("a.png", test_empty_mat(), NULL), "empty");
    EXPECT_REFUSED(imdft_write("a.png", &on_gpu, NULL), "GPU");
    EXPECT_REFUSED(imdft_write("a.png", src, &(imdft_write_options){.quality = 101}), "101");
    EXPECT_REFUSED(imdft_write("a.npy", src, &(imdft_write_options){.axes = 5}), "axes");
    EXPECT_REFUSED(imdft_write("a.png", src, &(imdft_write_options){.reserved = {1}}), "reserved");
}

TEST(a_replaced_file_keeps_its_links_and_permissions, ON_CPU) {
    enter_new_folder();
    REQUIRE(run_script("mkdir in; echo old >in/a.png; chmod 640 in/a.png; ln -s a.png in/link.png") == 0, "no files");
    put_values("in/link.png", small_image());
    expect_equal(file_values("in/a.png"), small_image());
    mode_t usual = umask(027);
    put_values("new.png", small_image());
    umask(usual);
    ck_assert_int_eq(run_script("test -L in/link.png; test $(stat -c %a in/a.png new.png | uniq) = 640"), 0);
}
