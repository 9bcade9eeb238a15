/* Host images pass through the device in bands, with upload, arithmetic and download on three streams. */
#ifndef IMDFT_CUDA_CORRELATE_BANDS_H
#define IMDFT_CUDA_CORRELATE_BANDS_H

#include "state.h"

imdft_status cuda_correlate_in_bands(imdft_ctx *ctx, const struct correlation *problem, const imdft_mat *src,
                                     const imdft_mat *dst);
void close_transfer_lanes(struct transfer_lanes *lanes);

#endif
