/* The element jobs that operations and back ends need most. */
#ifndef IMDFT_CORE_ELEMENTS_H
#define IMDFT_CORE_ELEMENTS_H

#include "core/element_job.h"

/* Broadcasts the inputs' axes of length 1, and works in F64 if any grid's type needs it. */
imdft_status elements_run(imdft_ctx *ctx, struct element_job job);

/* dst = src * scale, in dst's type. */
imdft_status elements_convert(imdft_ctx *ctx, const struct grid *src, const struct grid *dst, double scale);

/* src in dst's first corner, and zeros after it. */
imdft_status elements_zero_pad(imdft_ctx *ctx, const struct grid *src, const struct grid *dst);

imdft_status elements_fill(imdft_ctx *ctx, struct grid dst, double value);

/* One real element on the host, at any alignment. */
double element_on_host(const void *element, imdft_type type);

#endif
