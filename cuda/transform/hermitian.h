/* cuFFT's real inverse is undefined unless the bins that are their own mirror along the halved axis are symmetric
 * along the others. Replacing each by the mean of itself and its mirror's conjugate gives numpy's result. */
#ifndef IMDFT_CUDA_TRANSFORM_HERMITIAN_H
#define IMDFT_CUDA_TRANSFORM_HERMITIAN_H

#include "core/element_job.h"
#include "core/problems.h"
#include "queue.h"

struct cufft_plan;

/* Changes the source of a C2R problem, unless this plan gives that result anyway. */
imdft_status make_hermitian_for(imdft_ctx *ctx, struct cufft_plan *plan, const struct transform *problem);

/* `ends` has only the first and, at an even size, the last bin along the halved axis, which `form` leaves out. */
C_LINKAGE cudaError_t launch_make_hermitian(const struct queue *on, const struct grid *ends,
                                            const struct spectrum_form *form);

#endif
