/* Reduces a transform to what problems.h promises a back end. */
#ifndef IMDFT_OPS_TRANSFORM_H
#define IMDFT_OPS_TRANSFORM_H

#include "core/problems.h"

/* Here src may have any type, transformed axes may have size 1, and src may overlap dst in any way.
 * problem.scale is not read. */
imdft_status run_transform(imdft_ctx *ctx, struct transform problem, imdft_scale scale);

#endif
