/* Common kernels. Each is a host F64 matrix that sums to 1. A side above 16385 gives IMDFT_ERROR_LIMIT. */
#ifndef IMDFT_KERNELS_H
#define IMDFT_KERNELS_H

#include <imdft/mat.h>

/* sigma > 0. The radius is int(4 sigma + 0.5), as in SciPy. */
IMDFT_API imdft_status imdft_kernel_gaussian(imdft_mat *kernel, double sigma);

/* Equal weights where x^2 + y^2 <= radius^2. */
IMDFT_API imdft_status imdft_kernel_disk(imdft_mat *kernel, double radius);

IMDFT_API imdft_status imdft_kernel_box(imdft_mat *kernel, int size);

/* An antialiased line through the centre, in the smallest odd rectangle that holds it: length 9 at 0 degrees is
 * 1x9. Angles run anticlockwise from the x axis as displayed. */
IMDFT_API imdft_status imdft_kernel_motion(imdft_mat *kernel, double length, double degrees);

#endif
