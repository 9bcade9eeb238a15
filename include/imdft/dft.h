/* Fourier transforms. Forward is X[k] = sum x[j] exp(-2 pi i jk/n); the inverse has the other sign. */
#ifndef IMDFT_DFT_H
#define IMDFT_DFT_H

#include <imdft/mat.h>

typedef enum { IMDFT_AXES_2D = 0, IMDFT_AXES_ROWS, IMDFT_AXES_COLS, IMDFT_AXES_3D } imdft_axes;

/* What the result is divided by. N is one transform's size. */
typedef enum { IMDFT_SCALE_NONE = 0, IMDFT_SCALE_N, IMDFT_SCALE_SQRT_N } imdft_scale;

/* How the spectrum of real data is stored. */
typedef enum {
    /* cuFFT's and numpy's: rows x (cols/2 + 1), complex. The rows are halved instead with AXES_COLS, and with
     * AXES_2D when the transform, after padding, has one column (as cv::cuda::dft does; numpy's rfft2 does not). */
    IMDFT_LAYOUT_HALF = 0,
    IMDFT_LAYOUT_FULL, /* rows x cols, complex */
    IMDFT_LAYOUT_CCS   /* cv::dft's: rows x cols, real; not in 3D */
} imdft_layout;

typedef struct {
    imdft_axes axes;
    imdft_layout layout; /* of the spectrum of real data; ignored from complex to complex */
    imdft_scale scale;   /* as in OpenCV, nothing is scaled by default */
    /* The transform's size. For dft and idft, 0 is the source's; a larger one pads with zeros after the data
     * and a smaller one crops, as numpy's `s`. For idft_real it is the size of the real result.
     * On an axis that is not transformed it is 0 or the source's. */
    int rows, cols, planes;
    int nonzero_rows;  /* forward only: source rows from here on count as zero and are not read */
    int overwrite_src; /* lets idft_real destroy its source, which saves a copy */
    int reserved[8];
} imdft_dft_options;

/* Real or complex source, any size from 1 up. Integers are transformed as F32.
 * idft takes a real source as complex with no imaginary part, never as CCS. */
IMDFT_API imdft_status imdft_dft(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst,
                                 const imdft_dft_options *options);
IMDFT_API imdft_status imdft_idft(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst,
                                  const imdft_dft_options *options);

/* A half spectrum cannot tell an odd width from an even one, and imdft does not guess. For HALF the halved axis's
 * size n is required (`rows` for a one-column source; giving both always works), n/2 + 1 must be the source's
 * length there, and the error names the sizes that would fit. Other sizes are 0 or the source's: this call never
 * pads or crops. With SCALE_N, input without exact symmetry gives numpy's irfftn on every back end. */
IMDFT_API imdft_status imdft_idft_real(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst,
                                       const imdft_dft_options *options);

/* The least 2^a 3^b 5^c that is at least n, as cv::getOptimalDFTSize; 0 if n is negative or no int holds it. */
IMDFT_API int imdft_next_fast_size(int n);

/* ---- The same transforms on bare pointers of ctx's device, for layouts that no matrix describes ---- */

typedef enum { IMDFT_C2C_FORWARD = 0, IMDFT_C2C_INVERSE, IMDFT_R2C, IMDFT_C2R } imdft_plan_kind;

typedef struct {
    imdft_plan_kind kind;
    imdft_type precision; /* IMDFT_F32 (default) or IMDFT_F64 */
    imdft_scale scale;
    int rank;                               /* 1 to 3, slowest axis first; the last is the halved one */
    int64_t size[3], batch;                 /* batch 0 means 1 */
    int64_t src_strides[3], dst_strides[3]; /* positive, in each side's elements; all 0 means dense */
    int64_t src_distance, dst_distance;     /* between batch items, in elements; 0 means dense */
    int in_place; /* then src == dst, and dense real rows hold 2 (n/2 + 1) values; other overlap is refused */
    int overwrite_src;
    int reserved[8];
} imdft_plan_options;

typedef struct imdft_plan imdft_plan;

/* Checks the layout. The first run plans, through the context's cache. */
IMDFT_API imdft_status imdft_plan_create(imdft_ctx *ctx, const imdft_plan_options *options, imdft_plan **plan);
/* Both pointers are aligned to a real value of the plan's precision. */
IMDFT_API imdft_status imdft_plan_run(imdft_plan *plan, const void *src, void *dst);
IMDFT_API void imdft_plan_destroy(imdft_plan *plan);

#endif
