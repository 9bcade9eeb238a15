/* Describing and checking matrices. */
#include "core/mat.h"

#include "core/error.h"
#include "core/types.h"
#include <stdio.h>

/* Far above any memory, and low enough that sums of a few offsets stay within int64_t. */
static const size_t LARGEST_EXTENT = (size_t)1 << 60;

size_t imdft_type_size(imdft_type type) {
    return (size_t)type_bytes(type);
}

const char *imdft_type_name(imdft_type type) {
    static const char *const names[] = {"unknown", "u8", "u16", "s16", "s32", "f32", "f64", "cf32", "cf64"};
    return names[type_bytes(type) ? type : 0];
}

struct shape_text shape_text(struct shape shape) {
    char planes[24] = "", channels[16] = "";
    if (shape.planes != 1)
        (void)snprintf(planes, sizeof planes, "%d planes of ", shape.planes);
    if (shape.channels != 1)
        (void)snprintf(channels, sizeof channels, "x%d", shape.channels);
    struct shape_text result;
    (void)snprintf(result.text, sizeof result.text, "%s%dx%d%s", planes, shape.rows, shape.cols, channels);
    return result;
}

struct shape shape_of(const imdft_mat *mat) {
    return (struct shape){mat->planes ? mat->planes : 1, mat->rows, mat->cols, mat->channels ? mat->channels : 1,
                          mat->type};
}

bool shapes_equal(struct shape a, struct shape b) {
    return a.planes == b.planes && a.rows == b.rows && a.cols == b.cols && a.channels == b.channels && a.type == b.type;
}

static bool product_fits(size_t a, size_t b, size_t *product) {
    return !__builtin_mul_overflow(a, b, product) && *product <= LARGEST_EXTENT;
}

static imdft_status measure(const char *name, struct shape shape, size_t *bytes) {
    if (type_bytes(shape.type) == 0)
        return fail(IMDFT_ERROR_ARGUMENT, "%s has the unknown type %d", name, (int)shape.type);
    if (shape.planes < 1 || shape.rows < 1 || shape.cols < 1 || shape.channels < 1)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %s, but every size must be 1 or more", name, shape_text(shape).text);
    *bytes = imdft_type_size(shape.type) * (size_t)shape.channels;
    if (!product_fits(*bytes, (size_t)shape.cols, bytes) || !product_fits(*bytes, (size_t)shape.rows, bytes) ||
        !product_fits(*bytes, (size_t)shape.planes, bytes))
        return fail(IMDFT_ERROR_LIMIT, "%s is %s %s, which is more than 2^60 bytes", name, shape_text(shape).text,
                    imdft_type_name(shape.type));
    return IMDFT_OK;
}

imdft_status shape_bytes(struct shape shape, size_t *bytes) {
    return measure("the matrix", shape, bytes);
}

size_t mat_row_bytes(const imdft_mat *checked) {
    return imdft_type_size(checked->type) * (size_t)checked->channels * (size_t)checked->cols;
}

int64_t mat_row_count(const imdft_mat *checked) {
    return (int64_t)checked->planes * checked->rows;
}

uint8_t *mat_row(const imdft_mat *checked, int64_t row) {
    return (uint8_t *)checked->data + (size_t)(row / checked->rows) * checked->plane_step +
           (size_t)(row % checked->rows) * checked->step;
}

imdft_mat mat_over(void *data, struct shape shape, int device) {
    imdft_mat mat = {.data = data,
                     .rows = shape.rows,
                     .cols = shape.cols,
                     .channels = shape.channels,
                     .planes = shape.planes,
                     .type = shape.type,
                     .device = device};
    mat.step = mat_row_bytes(&mat);
    mat.plane_step = mat.step * (size_t)mat.rows;
    return mat;
}

static imdft_status check_steps(const char *name, const imdft_mat *mat) {
    size_t row_bytes = mat_row_bytes(mat), extent;
    if (mat->step < row_bytes)
        return fail(IMDFT_ERROR_ARGUMENT, "%s has a step of %zu bytes, but a row takes %zu", name, mat->step,
                    row_bytes);
    if (!product_fits(mat->step, (size_t)mat->rows, &extent) ||
        !product_fits(mat->plane_step, (size_t)mat->planes, &extent))
        return fail(IMDFT_ERROR_LIMIT, "%s has steps of %zu and %zu bytes, which reach past 2^60 bytes", name,
                    mat->step, mat->plane_step);
    size_t plane_bytes = mat->step * (size_t)(mat->rows - 1) + row_bytes;
    if (mat->planes > 1 && mat->plane_step < plane_bytes)
        return fail(IMDFT_ERROR_ARGUMENT, "%s has a plane_step of %zu bytes, but a plane takes %zu", name,
                    mat->plane_step, plane_bytes);
    return IMDFT_OK;
}

static imdft_mat with_defaults(const imdft_mat *mat) {
    imdft_mat full = *mat;
    struct shape shape = shape_of(mat);
    full.planes = shape.planes;
    full.channels = shape.channels;
    if (full.step == 0)
        full.step = mat_row_bytes(&full);
    if (full.plane_step == 0)
        full.plane_step = full.step * (size_t)full.rows;
    return full;
}

imdft_status mat_check(const char *name, const imdft_mat *mat, imdft_mat *checked) {
    TRY(check_pointer(name, mat));
    if (!mat->data)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is empty", name);
    if (mat->device < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is on the unknown device %d", name, mat->device);
    size_t bytes;
    TRY(measure(name, shape_of(mat), &bytes));
    *checked = with_defaults(mat);
    return check_steps(name, checked);
}

bool imdft_mat_is_continuous(const imdft_mat *mat) {
    if (!mat || !mat->data)
        return false;
    imdft_mat full = with_defaults(mat);
    size_t row_bytes = mat_row_bytes(&full);
    return (full.rows == 1 || full.step == row_bytes) &&
           (full.planes == 1 || full.plane_step == row_bytes * (size_t)full.rows);
}

imdft_status mat_check_result(const char *name, const imdft_mat *dst, struct shape shape, bool *fits) {
    TRY(check_pointer(name, dst));
    *fits = dst->data && shapes_equal(shape_of(dst), shape);
    if (*fits || !dst->data || (dst->owner && !(dst->flags & MAT_IS_VIEW)))
        return IMDFT_OK;
    return fail(IMDFT_ERROR_ARGUMENT, "the result is %s %s, but %s is %s %s, and %s cannot be reallocated",
                shape_text(shape).text, imdft_type_name(shape.type), name, shape_text(shape_of(dst)).text,
                imdft_type_name(dst->type), dst->owner ? "a view" : "wrapped memory");
}
