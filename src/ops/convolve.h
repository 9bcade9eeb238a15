/* What imdft_convolve and the convolver share. */
#ifndef IMDFT_OPS_CONVOLVE_H
#define IMDFT_OPS_CONVOLVE_H

#include "ops/call.h"

/* A checked kernel and options. */
struct filter {
    imdft_mat kernel;
    imdft_convolve_options options;
    uint64_t kernel_id;
};

imdft_status check_filter(const struct call *call, const imdft_mat *kernel, const imdft_convolve_options *options,
                          struct filter *filter);
imdft_status apply_filter(struct call *call, const struct filter *filter, const imdft_mat *src, imdft_mat *dst);

#endif
