/* Views of a matrix. */
#include "core/error.h"
#include "core/mat.h"
#include "core/types.h"
#include <limits.h>

/* A rectangle remembers its place in `reserved`, so that views of wrapped memory can be located too. */
enum { MAT_HAS_PLACE = MAT_IS_VIEW << 1 };

struct location {
    int row, col, whole_rows, whole_cols;
};

static struct location location_of(const imdft_mat *mat) {
    if (mat->flags & MAT_HAS_PLACE)
        return (struct location){mat->reserved[0], mat->reserved[1], mat->reserved[2], mat->reserved[3]};
    return (struct location){0, 0, mat->rows, mat->cols};
}

imdft_mat mat_rectangle(imdft_mat checked, int row, int col, int rows, int cols) {
    checked.data =
        (char *)checked.data + row * (int64_t)checked.step + col * type_bytes(checked.type) * checked.channels;
    checked.rows = rows;
    checked.cols = cols;
    return checked;
}

imdft_mat mat_plane_range(imdft_mat checked, int first, int count) {
    checked.data = (char *)checked.data + (size_t)first * checked.plane_step;
    checked.planes = count;
    return checked;
}

static void move_rectangle(imdft_mat *mat, int down, int right, int rows, int cols) {
    struct location old = location_of(mat);
    *mat = mat_rectangle(*mat, down, right, rows, cols);
    mat->flags |= MAT_HAS_PLACE;
    mat->reserved[0] = old.row + down;
    mat->reserved[1] = old.col + right;
    mat->reserved[2] = old.whole_rows;
    mat->reserved[3] = old.whole_cols;
}

static imdft_status begin_view(const char *call, const imdft_mat *mat, const imdft_mat *view, imdft_mat *checked) {
    error_set_call(call);
    TRY(check_pointer("view", view));
    return mat_check("mat", mat, checked);
}

static imdft_status deliver(imdft_mat *view, imdft_mat made, uint32_t flags) {
    made.flags |= flags;
    mat_retain(&made);
    mat_replace(view, &made);
    return IMDFT_OK;
}

imdft_status imdft_mat_share(const imdft_mat *mat, imdft_mat *shared) {
    imdft_mat made;
    TRY(begin_view("mat_share", mat, shared, &made));
    return deliver(shared, made, 0);
}

imdft_status imdft_mat_roi(const imdft_mat *mat, imdft_mat *view, int row, int col, int rows, int cols) {
    imdft_mat made;
    TRY(begin_view("mat_roi", mat, view, &made));
    if (row < 0 || col < 0 || rows < 1 || cols < 1 || rows > made.rows - row || cols > made.cols - col)
        return fail(IMDFT_ERROR_ARGUMENT, "%dx%d at row %d, col %d is not a rectangle within %dx%d", rows, cols, row,
                    col, made.rows, made.cols);
    move_rectangle(&made, row, col, rows, cols);
    return deliver(view, made, MAT_IS_VIEW);
}

imdft_status imdft_mat_planes(const imdft_mat *mat, imdft_mat *view, int first, int count) {
    imdft_mat made;
    TRY(begin_view("mat_planes", mat, view, &made));
    if (first < 0 || count < 1 || count > made.planes - first)
        return fail(IMDFT_ERROR_ARGUMENT, "%d planes from plane %d are not within %d", count, first, made.planes);
    return deliver(view, mat_plane_range(made, first, count), MAT_IS_VIEW);
}

/* 0 unless the counts divide the elements exactly, into rows that an int can count. */
static int reshaped_cols(struct shape old, struct shape new) {
    int64_t left = (int64_t)old.planes * old.rows * old.cols * old.channels;
    const int counts[] = {new.planes, new.rows, new.channels};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (counts[i] < 1 || left % counts[i] != 0)
            return 0;
        left /= counts[i];
    }
    return left <= INT_MAX ? (int)left : 0;
}

imdft_status imdft_mat_reshape(const imdft_mat *mat, imdft_mat *view, int planes, int rows, int channels) {
    imdft_mat old;
    TRY(begin_view("mat_reshape", mat, view, &old));
    struct shape shape = {planes ? planes : old.planes, rows ? rows : old.rows, 0, channels ? channels : old.channels,
                          old.type};
    shape.cols = reshaped_cols(shape_of(&old), shape);
    if (shape.cols == 0)
        return fail(IMDFT_ERROR_ARGUMENT, "%s does not divide into %d planes of %d rows with %d channels",
                    shape_text(shape_of(&old)).text, shape.planes, shape.rows, shape.channels);
    imdft_mat made = mat_over(old.data, shape, old.device);
    made.owner = old.owner;
    if (shape.planes == old.planes && shape.rows == old.rows) {
        made.step = old.step;
        made.plane_step = old.plane_step;
    } else if (!imdft_mat_is_continuous(&old)) {
        return fail(IMDFT_ERROR_ARGUMENT, "%s is not continuous, so it cannot become %s",
                    shape_text(shape_of(&old)).text, shape_text(shape).text);
    }
    return deliver(view, shapes_equal(shape, shape_of(&old)) ? old : made, MAT_IS_VIEW);
}

imdft_status imdft_mat_reinterpret(const imdft_mat *mat, imdft_mat *view, imdft_type type) {
    imdft_mat made;
    TRY(begin_view("mat_reinterpret", mat, view, &made));
    bool same_parts =
        !type_is_integer(made.type) && (type == real_type_for(made.type) || type == complex_type_for(made.type));
    int64_t pixel_bytes = type_bytes(made.type) * made.channels;
    if (type != made.type &&
        (!same_parts || pixel_bytes % type_bytes(type) != 0 || pixel_bytes / type_bytes(type) > INT_MAX))
        return fail(IMDFT_ERROR_ARGUMENT, "%d channels of %s cannot be seen as %s", made.channels,
                    imdft_type_name(made.type), imdft_type_name(type));
    made.channels = (int)(pixel_bytes / type_bytes(type));
    made.type = type;
    return deliver(view, made, MAT_IS_VIEW);
}

imdft_status imdft_mat_locate(const imdft_mat *view, int *row, int *col, int *whole_rows, int *whole_cols) {
    imdft_mat checked;
    TRY(begin_view("mat_locate", view, view, &checked));
    struct location location = location_of(&checked);
    if (row)
        *row = location.row;
    if (col)
        *col = location.col;
    if (whole_rows)
        *whole_rows = location.whole_rows;
    if (whole_cols)
        *whole_cols = location.whole_cols;
    return IMDFT_OK;
}

imdft_status imdft_mat_adjust(imdft_mat *view, int top, int bottom, int left, int right) {
    imdft_mat made;
    TRY(begin_view("mat_adjust", view, view, &made));
    struct location at = location_of(&made);
    int64_t first_row = max64((int64_t)at.row - top, 0);
    int64_t first_col = max64((int64_t)at.col - left, 0);
    int64_t rows = min64((int64_t)at.row + made.rows + bottom, at.whole_rows) - first_row;
    int64_t cols = min64((int64_t)at.col + made.cols + right, at.whole_cols) - first_col;
    if (rows < 1 || cols < 1)
        return fail(IMDFT_ERROR_ARGUMENT, "moving the edges of %dx%d by %d, %d, %d and %d leaves nothing", made.rows,
                    made.cols, top, bottom, left, right);
    move_rectangle(&made, (int)first_row - at.row, (int)first_col - at.col, (int)rows, (int)cols);
    return deliver(view, made, MAT_IS_VIEW);
}
