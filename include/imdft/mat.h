/* The matrix, OpenCV's GpuMat for host or device memory: allocation and views. Nothing here touches a pixel. */
#ifndef IMDFT_MAT_H
#define IMDFT_MAT_H

#include <imdft/context.h>

/* Complex is an element type, not a channel count: CV_32FC2 spectra are IMDFT_CF32 with one channel. */
typedef enum { IMDFT_U8 = 1, IMDFT_U16, IMDFT_S16, IMDFT_S32, IMDFT_F32, IMDFT_F64, IMDFT_CF32, IMDFT_CF64 } imdft_type;

/* Bytes in one element, and a name such as "f32". An unknown type gives 0 and "unknown". */
IMDFT_API size_t imdft_type_size(imdft_type type);
IMDFT_API const char *imdft_type_name(imdft_type type);

/* `imdft_mat m = {0}` is empty. To wrap memory of your own, fill in the fields and leave owner NULL;
 * there, 0 means 1 for channels and planes, and dense for the steps.
 * A matrix that a call fills in must be empty or valid: the reference that it held is released. */
typedef struct {
    void *data;
    size_t step;       /* between rows */
    size_t plane_step; /* between planes */
    int rows, cols;
    int channels; /* interleaved */
    int planes;   /* a batch of images, or the depth of a volume */
    imdft_type type;
    int device;                 /* IMDFT_HOST or IMDFT_CUDA(n) */
    struct imdft_buffer *owner; /* atomic counted reference; assigning the struct takes none */
    uint32_t flags;             /* the library's own, such as "is a view" */
    int reserved[5];            /* the library's own */
} imdft_mat;

/* ---- Allocation: on ctx's device, or on the host when ctx is NULL. The memory is not initialised.
 * A mat that already matches is kept, a view too; any other is released and replaced. ---- */

/* Device rows are pitched; host rows are continuous. */
IMDFT_API imdft_status imdft_mat_create(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type,
                                        int channels);
IMDFT_API imdft_status imdft_mat_create_continuous(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type,
                                                   int channels);
IMDFT_API imdft_status imdft_mat_create_planes(imdft_ctx *ctx, imdft_mat *mat, int planes, int rows, int cols,
                                               imdft_type type, int channels);
/* Continuous host memory, page-locked when ctx is a CUDA context, for the async transfers. */
IMDFT_API imdft_status imdft_mat_create_pinned(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type,
                                               int channels);

/* Describes memory that the caller keeps owning, and asks CUDA where it lives. A step of 0 means dense. */
IMDFT_API imdft_status imdft_mat_wrap(imdft_mat *mat, void *data, int rows, int cols, imdft_type type, int channels,
                                      size_t step);

/* Safe on an empty one. Dropping the last reference to device or pinned memory waits for that device. */
IMDFT_API void imdft_mat_release(imdft_mat *mat);

/* No gap between rows or planes. False for an empty one. */
IMDFT_API bool imdft_mat_is_continuous(const imdft_mat *mat);

/* ---- Views share their parent's memory and hold a reference, so they are released too. `view` may be `mat`. ---- */

/* A second reference to the same matrix. */
IMDFT_API imdft_status imdft_mat_share(const imdft_mat *mat, imdft_mat *shared);

/* A rectangle of every plane. */
IMDFT_API imdft_status imdft_mat_roi(const imdft_mat *mat, imdft_mat *view, int row, int col, int rows, int cols);
IMDFT_API imdft_status imdft_mat_planes(const imdft_mat *mat, imdft_mat *view, int first, int count);

/* The same elements with other counts; 0 keeps a count, and cols follows from the rest, which must divide exactly.
 * Changing rows or planes needs a continuous matrix. */
IMDFT_API imdft_status imdft_mat_reshape(const imdft_mat *mat, imdft_mat *view, int planes, int rows, int channels);

/* Pairs of F32 or F64 channels as CF32 or CF64 elements, or the other way round. */
IMDFT_API imdft_status imdft_mat_reinterpret(const imdft_mat *mat, imdft_mat *view, imdft_type type);

/* Where a rectangle lies in the matrix that it was first cut from. Any output may be NULL. */
IMDFT_API imdft_status imdft_mat_locate(const imdft_mat *view, int *row, int *col, int *whole_rows, int *whole_cols);

/* Moves each edge outwards (negative: inwards), stopping at the whole's edges. An empty result is refused. */
IMDFT_API imdft_status imdft_mat_adjust(imdft_mat *view, int top, int bottom, int left, int right);

#endif
