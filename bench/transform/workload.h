/* One transform's buffers, filled with noise, and the check of its result. */
#ifndef IMDFT_BENCH_TRANSFORM_WORKLOAD_H
#define IMDFT_BENCH_TRANSFORM_WORKLOAD_H

#include "../common.h"

enum { BATCH = 0, LAST = 3, AXES = 4 };

/* The batch, then three axes, of which the first 3 - rank have size 1. Strides are in elements. */
struct side {
    int64_t size[AXES], stride[AXES];
    imdft_type type;
    void *data;
};

struct workload {
    imdft_ctx *ctx;
    imdft_plan_options options;
    struct side src, dst;
    imdft_mat noise;                  /* on the host, F64 */
    imdft_mat src_buffer, dst_buffer; /* one row of real values each; shared when in place */
};

struct workload workload_create(imdft_ctx *ctx, const imdft_plan_options *options);
void workload_destroy(struct workload *workload);

/* Puts the noise in the source, and NaN in a separate result. */
void workload_reset(struct workload *workload);

/* The error of a few results against direct sums, relative to a typical result's size. */
double workload_error(const struct workload *workload);

#endif
