#include "support/guarded.h"

#include "support/contents.h"
#include "support/device.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = 256, PITCH = 256 };

struct guarded {
    imdft_mat mat;
    imdft_mat original; /* in case a call changes the struct */
    char *block;
    size_t bytes;
    char *first_bytes; /* of the whole block, on the host */
};

/* NaN as F32 and as F64, and different for each matrix, so that copying one's guards to another's shows. */
static void fill_with_nan(char *bytes, size_t count) {
    static atomic_uint serial;
    uint32_t pattern = 0x7ffba500U | (atomic_fetch_add(&serial, 1) & 0xffU);
    for (size_t i = 0; i < count; i += sizeof pattern)
        memcpy(bytes + i, &pattern, sizeof pattern);
}

/* Sets the steps, and gives the offset of the first element. */
static size_t lay_out(imdft_mat *mat, int place) {
    size_t element = type_bytes(mat->type), row = mat_row_bytes(mat);
    mat->step = row;
    if (place == PLACE_PITCHED)
        mat->step = (row / PITCH + 1) * PITCH;
    if (place == PLACE_ODD)
        mat->step = ((row / element + 1) | 1) * element;
    mat->plane_step = mat->step * mat->rows + (place == PLACE_ODD ? 3 * element : 0);
    if (place == PLACE_SHIFTED)
        return GUARD_BYTES + element / parts_of(mat->type);
    return GUARD_BYTES + (place == PLACE_ODD ? element : 0);
}

static imdft_mat *make_guarded(struct values values, int place) {
    struct guarded *guarded = test_allocate(sizeof *guarded);
    struct shape shape = values.shape;
    imdft_mat mat = {.planes = shape.planes, .rows = shape.rows, .cols = shape.cols, .channels = shape.channels};
    mat.type = shape.type;
    mat.device = place & ON_HOST ? IMDFT_HOST : test_device();
    size_t offset = lay_out(&mat, place & ~ON_HOST);
    guarded->bytes = (size_t)round_up((int64_t)(offset + span_bytes(&mat) + GUARD_BYTES), GUARD_BYTES);
    guarded->block = device_allocate(mat.device, guarded->bytes);
    guarded->first_bytes = device_allocate(IMDFT_HOST, guarded->bytes);
    fill_with_nan(guarded->first_bytes, guarded->bytes);
    if (values.data)
        encode_values(&mat, guarded->first_bytes + offset, values);
    mat.data = guarded->block + offset;
    guarded->original = mat;
    guarded_reset(&guarded->mat);
    return &guarded->mat;
}

imdft_mat *guarded_input(struct values values, int place) {
    return make_guarded(values, place);
}

imdft_mat *guarded_output(struct shape shape, int place) {
    return make_guarded((struct values){.shape = shape}, place);
}

void guarded_reset(imdft_mat *mat) {
    struct guarded *guarded = (struct guarded *)mat;
    *mat = guarded->original;
    device_write(mat->device, guarded->block, guarded->first_bytes, guarded->bytes);
}

static bool expect_same_bytes(const struct guarded *guarded, const char *now, size_t from, size_t to,
                              const char *what) {
    if (memcmp(now + from, guarded->first_bytes + from, to - from) == 0)
        return true;
    while (now[from] == guarded->first_bytes[from])
        from++;
    const imdft_mat *mat = &guarded->original;
    return EXPECT(false, "%s was written: byte %td of %s %s with rows of %zu bytes, step %zu and plane step %zu", what,
                  guarded->block + from - (char *)mat->data, shape_text(shape_of(mat)).text, imdft_type_name(mat->type),
                  mat_row_bytes(mat), mat->step, mat->plane_step);
}

static char *fetch_block(const struct guarded *guarded) {
    const imdft_mat *now = &guarded->mat, *original = &guarded->original;
    EXPECT(now->data == original->data && now->step == original->step && !now->owner &&
               shapes_equal(shape_of(now), shape_of(original)),
           "a matrix without an owner was replaced");
    return fetch_bytes(original->device, guarded->block, guarded->bytes);
}

struct values guarded_result(const imdft_mat *mat) {
    const struct guarded *guarded = (const struct guarded *)mat;
    char *now = fetch_block(guarded);
    mat = &guarded->original;
    size_t offset = (size_t)((char *)mat->data - guarded->block), rows = (size_t)mat->planes * mat->rows;
    for (size_t row = 0, gap = 0; row <= rows; row++) {
        size_t gap_end = row < rows ? offset + row_offset(mat, row) : guarded->bytes;
        if (!expect_same_bytes(guarded, now, gap, gap_end, "a guard"))
            break;
        gap = gap_end + mat_row_bytes(mat);
    }
    struct values values = decode_values(mat, now + offset);
    free(now);
    return values;
}

void expect_unchanged(const imdft_mat *mat) {
    const struct guarded *guarded = (const struct guarded *)mat;
    char *now = fetch_block(guarded);
    expect_same_bytes(guarded, now, 0, guarded->bytes, "a matrix that must not change");
    free(now);
}
