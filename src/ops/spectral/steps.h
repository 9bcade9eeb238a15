/* Small steps that the spectral operations share. All their matrices are checked and on the context's device. */
#ifndef IMDFT_OPS_SPECTRAL_STEPS_H
#define IMDFT_OPS_SPECTRAL_STEPS_H

#include "core/element_job.h"
#include "ops/call.h"
#include "ops/checks.h"

/* call_check, and that the matrix is real. */
imdft_status check_real_source(const struct call *call, const char *name, const imdft_mat *mat, imdft_mat *checked);

struct shape shape_typed(const imdft_mat *mat, imdft_type type);
struct shape shape_resized(const imdft_mat *mat, int rows, int cols, imdft_type type);
double pixel_count(const imdft_mat *mat);

/* As elements_run, for rules that read other places than their own: inputs keep their rows and cols. */
imdft_status run_rule(imdft_ctx *ctx, struct element_job job);

/* The sum or extreme of each plane and channel, in a new temporary. */
imdft_status reduce_to_temporary(struct call *call, enum reduction_kind kind, const imdft_mat *src, imdft_mat *value);

/* dst = a + b * b_scale, in dst's type. */
imdft_status add_scaled(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, double b_scale, const imdft_mat *dst);
imdft_status multiply_into(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, const imdft_mat *dst);
/* dst = a / b, or 0 where b is. */
imdft_status divide_into(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, const imdft_mat *dst);
imdft_status convert_into(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst);

/* dst = src less the mean of each plane and channel. dst may be src. */
imdft_status remove_mean(struct call *call, const imdft_mat *src, const imdft_mat *dst);

#endif
