/* The library's own side of the matrix. */
#ifndef IMDFT_CORE_MAT_H
#define IMDFT_CORE_MAT_H

#include <imdft/mat.h>

enum { MAT_IS_VIEW = 1 };

struct shape {
    int planes, rows, cols, channels;
    imdft_type type;
};

/* Such as "4x6", "4x6x3" or "2 planes of 4x6x3", for messages. */
struct shape_text {
    char text[80];
};
struct shape_text shape_text(struct shape shape);

struct shape shape_of(const imdft_mat *mat);
bool shapes_equal(struct shape a, struct shape b);

/* Refuses NULL, empty and inconsistent matrices. `checked` has the defaults filled in and holds no reference. */
imdft_status mat_check(const char *name, const imdft_mat *mat, imdft_mat *checked);

size_t mat_row_bytes(const imdft_mat *checked);

/* These two count rows on through the planes. */
int64_t mat_row_count(const imdft_mat *checked);
uint8_t *mat_row(const imdft_mat *checked, int64_t row);

/* Parts of a checked matrix, which take no reference. */
imdft_mat mat_rectangle(imdft_mat checked, int row, int col, int rows, int cols);
imdft_mat mat_plane_range(imdft_mat checked, int first, int count);

/* A continuous matrix over `data`, without an owner. */
imdft_mat mat_over(void *data, struct shape shape, int device);

/* Refuses sizes below 1, unknown types and products that overflow. */
imdft_status shape_bytes(struct shape shape, size_t *bytes);

enum mat_memory { MAT_PITCHED, MAT_CONTINUOUS, MAT_PINNED };

/* A new matrix on ctx's device, or on the host when ctx is NULL. `fresh` is overwritten, not released. */
imdft_status mat_allocate(imdft_ctx *ctx, struct shape shape, enum mat_memory memory, imdft_mat *fresh);

/* Gives `mat`, which has no owner, one that calls `release` when the last reference goes, but not on failure. */
typedef void (*buffer_release)(void *base, size_t bytes, int device);
imdft_status mat_adopt(imdft_mat *mat, void *base, size_t bytes, buffer_release release);

void mat_retain(const imdft_mat *mat);

/* Releases `mat` and moves `replacement`'s reference into it. */
void mat_replace(imdft_mat *mat, const imdft_mat *replacement);

/* The rule for dst: sets `fits` if it can be written as it is, and refuses one that may not be reallocated. */
imdft_status mat_check_result(const char *name, const imdft_mat *dst, struct shape shape, bool *fits);

#endif
