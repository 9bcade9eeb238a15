#include "io/files.h"
#include <math.h>
#include <unistd.h>

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *descr, *data;
    size_t size;
    imdft_type type;
    double wanted[4];
} pairs[] = {
    {"|u1", BYTES("\1\xff"), IMDFT_U8, {1, 255}},
    {"|b1", BYTES("\0\2"), IMDFT_U8, {0, 1}},
    {"|i1", BYTES("\x80\x7f"), IMDFT_S16, {-128, 127}},
    {"<u2", BYTES("\x34\x12\1\0"), IMDFT_U16, {0x1234, 1}},
    {">u2", BYTES("\x12\x34\0\1"), IMDFT_U16, {0x1234, 1}},
    {">i2", BYTES("\xff\xfe\1\0"), IMDFT_S16, {-2, 256}},
    {"<u4", BYTES("\xff\xff\xff\x7f\0\0\0\0"), IMDFT_S32, {INT32_MAX, 0}},
    {"<u4", BYTES("\0\0\0\x80\1\0\0\0"), IMDFT_F64, {0x1p31, 1}},
    {">i8", BYTES("\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0\0\0\2"), IMDFT_S32, {INT32_MIN, 2}},
    {">i8", BYTES("\x80\0\0\0\0\0\0\0\0\x1f\xff\xff\xff\xff\xff\xff"), IMDFT_F64, {-0x1p63, 0x1p53 - 1}},
    {"<f2", BYTES("\0\xbe\1\0"), IMDFT_F32, {-1.5, 0x1p-24}},
    {">f2", BYTES("\x7b\xff\x7e\0"), IMDFT_F32, {65504, NAN}},
    {">f4", BYTES("\x3f\xc0\0\0\xc0\0\0\0"), IMDFT_F32, {1.5, -2}},
    {">c8", BYTES("\x3f\xc0\0\0\xc0\0\0\0\x40\x40\0\0\0\0\0\0"), IMDFT_CF32, {1.5, -2, 3, 0}},
};

static const char *put_pair(const char *descr, struct bytes data) {
    char dictionary[100];
    snprintf(dictionary, sizeof dictionary, "{'descr': '%s', 'fortran_order': False, 'shape': (2,), }\n", descr);
    return put_npy("a.npy", dictionary, data);
}

TEST_TABLE(types_keep_their_values, ON_CPU, COUNT_OF(pairs)) {
    enter_new_folder();
    expect_equal(file_values(put_pair(pairs[_i].descr, (struct bytes){(uint8_t *)pairs[_i].data, pairs[_i].size})),
                 values_from(image_shape(1, 2, pairs[_i].type), pairs[_i].wanted));
}

TEST(other_types_are_refused_by_name, ON_CPU) {
    enter_new_folder();
    struct bytes data = LITERAL("\0\x20\0\0\0\0\0\1\0\0\0\0\0\0\0\0");
    const char *const names[][2] = {{">i8", "int64 value 9007199254740993"},
                                    {">u8", "uint64"},
                                    {"<f16", "float128"},
                                    {"|O", "Python objects"},
                                    {"<U3", "strings"},
                                    {"<M8[s]", "datetime64"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_unreadable(put_pair(names[i][0], data), IMDFT_ERROR_FORMAT, names[i][1]);
}

static const char *put_counting(const char *order, const char *shape) {
    char dictionary[160];
    snprintf(dictionary, sizeof dictionary, "{\"shape\":%s,'fortran_order':%s , 'descr':'|u1'}", shape, order);
    return put_npy("a.npy", dictionary, LITERAL("\0\1\2\3\4\5\6\7\10\11\12\13"));
}

TEST(axes_and_memory_orders, ON_CPU) {
    enter_new_folder();
    const double *counting = LIST(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    const double *turned = LIST(0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11);
    struct shape image = {1, 2, 3, 2, IMDFT_U8}, stack = {2, 3, 2, 1, IMDFT_U8};
    expect_equal(file_values(put_counting("False", "()")), values_from(image_shape(1, 1, IMDFT_U8), counting));
    expect_equal(file_values(put_counting("False", "(3L, 4L)")), values_from(image_shape(3, 4, IMDFT_U8), counting));
    expect_equal(file_values(put_counting("False", "(2,3,2)")), values_from(image, counting));
    expect_equal(stack_values("a.npy"), values_from(stack, counting));
    expect_equal(file_values(put_counting("True", "(2,3,2)")), values_from(image, turned));
    expect_equal(stack_values("a.npy"), values_from(stack, turned));
    expect_equal(file_values(put_counting("True", "(2,1,3,2)")),
                 values_from((struct shape){2, 1, 3, 2, IMDFT_U8}, turned));
}

TEST(later_versions_have_a_longer_length, ON_CPU) {
    enter_new_folder();
    put_bytes("a.npy", LITERAL("\x93NUMPY\3\0\x30\0\0\0{'descr':'|u1','fortran_order':False,'shape':()}\7"));
    expect_equal(file_values("a.npy"), values_constant(image_shape(1, 1, IMDFT_U8), 7));
    expect_unreadable(put_bytes("a.npy", LITERAL("\x93NUMPY\4\0\0\0\0\0")), IMDFT_ERROR_FORMAT, "version 4");
}

TEST(bad_headers_are_refused, ON_CPU) {
    enter_new_folder();
    expect_unreadable(put_counting("False", "(3, 0)"), IMDFT_ERROR_FORMAT, "0 columns");
    expect_unreadable(put_counting("False", "(-1, 2)"), IMDFT_ERROR_FORMAT, "shape");
    expect_unreadable(put_counting("False", "(1 2)"), IMDFT_ERROR_FORMAT, "shape");
    expect_unreadable(put_counting("False", "(1,1,1,1,1)"), IMDFT_ERROR_FORMAT, "more than 4 axes");
    expect_unreadable(put_counting("Maybe", "(1,)"), IMDFT_ERROR_FORMAT, "fortran_order");
    expect_unreadable(put_counting("False", "(50000, 50000)"), IMDFT_ERROR_FORMAT, "truncated");
    expect_unreadable(put_counting("False", "(18446744073709551617,)"), IMDFT_ERROR_LIMIT, "columns");
    expect_unreadable(put_counting("False", "(65536, 65536, 65536, 65536)"), IMDFT_ERROR_LIMIT, "above the limit");
    expect_unreadable(put_npy("a.npy", "{'descr': '|u1'}", LITERAL("")), IMDFT_ERROR_FORMAT, "lacks 'fortran_order'");
    expect_unreadable(put_npy("a.npy", "{'descr': [('x', '<f4')]}", LITERAL("")), IMDFT_ERROR_FORMAT, "structured");
}

static const struct {
    struct shape shape;
    imdft_write_options options;
    const char *tuple;
} written_shapes[] = {
    {{1, 1, 5, 1, IMDFT_U8}, {0}, "(1, 5)"},
    {{1, 1, 5, 1, IMDFT_U8}, {.axes = 1}, "(5,)"},
    {{1, 4, 5, 1, IMDFT_U8}, {.axes = 1}, "(4, 5)"},
    {{1, 4, 5, 1, IMDFT_U8}, {.axes = 3}, "(4, 5, 1)"},
    {{1, 4, 5, 3, IMDFT_U8}, {0}, "(4, 5, 3)"},
    {{2, 4, 5, 1, IMDFT_U8}, {0}, "(2, 4, 5, 1)"},
    {{2, 4, 5, 1, IMDFT_U8}, {.stack = 1}, "(2, 4, 5)"},
    {{1, 4, 5, 1, IMDFT_U8}, {.stack = 1}, "(1, 4, 5)"},
    {{1, 4, 5, 3, IMDFT_U8}, {.stack = 1}, "(1, 4, 5, 3)"},
};

TEST_TABLE(headers_are_numpys, ON_CPU, COUNT_OF(written_shapes)) {
    enter_new_folder();
    struct values values = values_zero(written_shapes[_i].shape);
    REQUIRE_OK(imdft_write("a.npy", guarded_input(values, PLACE_ODD), &written_shapes[_i].options));
    char dictionary[100], wanted[129];
    snprintf(dictionary, sizeof dictionary, "{'descr': '|u1', 'fortran_order': False, 'shape': %s, }",
             written_shapes[_i].tuple);
    snprintf(wanted, sizeof wanted, "\x93NUMPY\1%cv%c%-117s\n", 0, 0, dictionary);
    struct bytes file = file_bytes("a.npy");
    EXPECT(file.size == 128 + values_count(values) && memcmp(file.data, wanted, 128) == 0, "got %.117s",
           file.data + 10);
}

/* ---- Mapping ---- */

TEST(a_file_above_the_default_limit_can_be_mapped, ON_CPU) {
    enter_new_folder();
    REQUIRE(truncate(put_counting("False", "(70000, 70000)"), 70000LL * 70000 + 200) == 0, "cannot make a sparse file");
    expect_unreadable("a.npy", IMDFT_ERROR_LIMIT, "4900000000 bytes");
    imdft_mat *mat = test_empty_mat();
    EXPECT_STATUS(imdft_read("a.npy", mat, &(imdft_read_options){.map = 1, .max_bytes = 1000}), IMDFT_ERROR_LIMIT,
                  NULL);
    imdft_file_info info;
    REQUIRE_OK(imdft_read_with_info("a.npy", mat, &info, &(imdft_read_options){.map = 1}));
    EXPECT(info.mapped && info.axes == 2 && strcmp(info.format, "NPY") == 0, "wrong info");

    put_values("a.npy", values_zero(image_shape(1, 1, IMDFT_U8))); /* the mapping outlives its file */
    const uint8_t *pixels = mat->data;
    EXPECT(mat->rows == 70000 && pixels[11] == 11 && pixels[69999 * mat->step + 69999] == 0, "wrong pixels");
}

TEST(a_mapped_file_appears_only_when_committed, ON_CPU) {
    enter_new_folder();
    struct values values = values_random((struct shape){2, 5, 7, 3, IMDFT_F32}, 1);
    imdft_mat like = {.planes = 2, .rows = 5, .cols = 7, .channels = 3, .type = IMDFT_F32}, *view = test_empty_mat();
    put_text("a.npy", "7");
    for (int commits = 0; commits < 2; commits++) {
        imdft_mapped_file *file = NULL;
        REQUIRE_OK(imdft_mapped_file_create("a.npy", &like, NULL, view, &file));
        EXPECT_REFUSED(imdft_transpose(test_ctx(), guarded_input(values, PLACE_DENSE), view), "a view");
        EXPECT_OK(imdft_copy(test_ctx(), guarded_input(values, PLACE_DENSE), view));
        imdft_mat_release(view);
        EXPECT(file_bytes("a.npy").size == 1, "the old file changed early");
        if (commits && EXPECT_OK(imdft_mapped_file_commit(file)))
            EXPECT_REFUSED(imdft_mapped_file_commit(file), "already");
        imdft_mapped_file_destroy(file);
        EXPECT(count_files() == 1, "a temporary file is left");
    }
    expect_equal(file_values("a.npy"), values);
    imdft_mapped_file *file = NULL;
    like = (imdft_mat){.rows = 1, .cols = 1, .type = IMDFT_U8};
    EXPECT_STATUS(imdft_mapped_file_create("a.png", &like, NULL, view, &file), IMDFT_ERROR_FORMAT, "only a .npy");
}
