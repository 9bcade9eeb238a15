/* The plain problems that operations hand to a back end. Every grid is on the context's device. */
#ifndef IMDFT_CORE_PROBLEMS_H
#define IMDFT_CORE_PROBLEMS_H

#include "core/grid.h"
#include <imdft/convolve.h>
#include <imdft/dft.h>

/* dst = scale * the transform of src over `axes`; the other axes are a batch.
 *  - There are one to three transformed axes, each of size 2 or more.
 *  - Both sides are floating point of one precision, real or complex as `kind` says, with strides of 0 or more.
 *  - The complex side of a real transform has size/2 + 1 on `halved_axis`, which is a transformed axis.
 *  - Except in C2R, src may be shorter than `size` on transformed axes: the rest is zero.
 *  - C2R gives numpy's irfftn for any input: the halved axis goes last, and ignores the imaginary parts of its
 *    first element and, at an even size, its last.
 *  - src and dst are apart, or the transform is C2C and they have the same data and strides. */
struct transform {
    imdft_plan_kind kind;
    struct grid src, dst;
    int64_t size[AXIS_COUNT];
    unsigned axes; /* bit i stands for axis i */
    int halved_axis;
    double scale;
    bool may_destroy_src;
};

SHARED_INLINE bool has_axis(unsigned axes, int axis) {
    return (axes >> axis & 1U) != 0;
}

/* dst(y,x) = sum kernel(i,j) src(y + i - top, x + j - left), for each plane and channel.
 *  - All three have real types. src and dst are apart, with interleaved channels and no gaps within a row.
 *  - src has dst's planes and channels (a single plane is repeated with stride 0).
 *  - The kernel has any strides. It has one plane or dst's, and one channel or dst's. */
struct correlation {
    struct grid src, kernel, dst;
    int64_t top, left;
    imdft_border border; /* never DEFAULT */
    double border_value;
    imdft_type precision; /* of the work: F32 or F64 */
    imdft_method method;
    uint64_t kernel_id; /* not 0: the kernel never changes under this id, so what is made from it may be cached */
};

/* Some of its planes. Part of a kernel is not what the id stands for. */
struct correlation correlation_of_planes(const struct correlation *whole, int64_t first, int64_t count);

enum reduction_kind { REDUCE_SUM, REDUCE_MINIMUM, REDUCE_MAXIMUM };

/* Reduces the rows and cols of each plane and channel of a real src, in F64. `value` is F64 and 1x1.
 * Extremes pass over NaN (all NaN gives NaN at 0,0) and take the first of equals, row by row. Their `position`
 * is S32 and 1x2, row then col; its data may be NULL. */
struct reduction {
    enum reduction_kind kind;
    struct grid src, value, position;
};

#endif
