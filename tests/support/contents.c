#include "support/contents.h"

#include "support/device.h"
#include <stdlib.h>

size_t span_bytes(const imdft_mat *mat) {
    return (mat->planes - 1) * mat->plane_step + (mat->rows - 1) * mat->step + mat_row_bytes(mat);
}

size_t row_offset(const imdft_mat *mat, size_t row_of_all) {
    return row_of_all / mat->rows * mat->plane_step + row_of_all % mat->rows * mat->step;
}

#define FOR_EACH_STORAGE(X)                                                                                            \
    X(IMDFT_U8, uint8_t)                                                                                               \
    X(IMDFT_U16, uint16_t)                                                                                             \
    X(IMDFT_S16, int16_t)                                                                                              \
    X(IMDFT_S32, int32_t)                                                                                              \
    X(IMDFT_F32, float)                                                                                                \
    X(IMDFT_F64, double)

static imdft_type storage_of(imdft_type type) {
    return type_is_complex(type) ? real_type_for(type) : type;
}

static void encode_row(void *bytes, const double *values, size_t count, imdft_type type) {
#define ENCODE(name, storage)                                                                                          \
    if (storage_of(type) == (name))                                                                                    \
        for (size_t i = 0; i < count; i++)                                                                             \
            ((storage *)bytes)[i] = (storage)values[i];
    FOR_EACH_STORAGE(ENCODE)
}

static void decode_row(const void *bytes, double *values, size_t count, imdft_type type) {
#define DECODE(name, storage)                                                                                          \
    if (storage_of(type) == (name))                                                                                    \
        for (size_t i = 0; i < count; i++)                                                                             \
            values[i] = ((const storage *)bytes)[i];
    FOR_EACH_STORAGE(DECODE)
}

void encode_values(const imdft_mat *mat, char *start, struct values values) {
    size_t rows = (size_t)mat->planes * mat->rows, count = values_count(values) / rows;
    for (size_t row = 0; row < rows; row++)
        encode_row(start + row_offset(mat, row), values.data + row * count, count, mat->type);
}

struct values decode_values(const imdft_mat *mat, const char *start) {
    struct values values = values_zero(shape_of(mat));
    size_t rows = (size_t)mat->planes * mat->rows, count = values_count(values) / rows;
    for (size_t row = 0; row < rows; row++)
        decode_row(start + row_offset(mat, row), values.data + row * count, count, mat->type);
    return values;
}

char *fetch_bytes(int device, const void *from, size_t bytes) {
    char *copy = malloc(bytes);
    REQUIRE(copy, "no memory for %zu bytes", bytes);
    device_read(device, copy, from, bytes);
    return copy;
}

static imdft_mat with_defaults(const imdft_mat *mat) {
    imdft_mat checked;
    REQUIRE_OK(mat_check("a test's matrix", mat, &checked));
    return checked;
}

struct values mat_values(const imdft_mat *mat) {
    imdft_mat checked = with_defaults(mat);
    char *bytes = fetch_bytes(checked.device, checked.data, span_bytes(&checked));
    struct values values = decode_values(&checked, bytes);
    free(bytes);
    return values;
}

void mat_store(const imdft_mat *mat, struct values values) {
    imdft_mat checked = with_defaults(mat);
    REQUIRE(shapes_equal(shape_of(&checked), values.shape), "the values do not fit the matrix");
    char *bytes = fetch_bytes(checked.device, checked.data, span_bytes(&checked));
    encode_values(&checked, bytes, values);
    device_write(checked.device, checked.data, bytes, span_bytes(&checked));
    free(bytes);
}

imdft_mat *owned_input(struct values values) {
    imdft_mat *mat = test_empty_mat();
    struct shape shape = values.shape;
    REQUIRE_OK(
        imdft_mat_create_planes(test_ctx(), mat, shape.planes, shape.rows, shape.cols, shape.type, shape.channels));
    mat_store(mat, values);
    return mat;
}
