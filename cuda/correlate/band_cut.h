/* How a correlation is cut into bands, and what each needs of the source. */
#ifndef IMDFT_CUDA_CORRELATE_BAND_CUT_H
#define IMDFT_CUDA_CORRELATE_BAND_CUT_H

#include "core/problems.h"

/* Bands are cut along planes, rows and cols; they keep every channel. */
enum { BAND_AXES = AXIS_CHANNEL };

struct band_cut {
    int64_t size[BAND_AXES], count[BAND_AXES];
    size_t src_bytes, dst_bytes; /* of the largest band */
};

struct band_reach {
    int64_t first, length;               /* in dst */
    int64_t source_first, source_length; /* may leave the source, but only with a WRAP border */
    int64_t lead;                        /* the band's own `top` or `left` */
};

/* Both buffers of a band take at most `room` bytes together. False if not even one pixel's window fits. */
bool cut_bands(const struct correlation *problem, size_t room, struct band_cut *cut);

struct band_reach reach_of_band(const struct correlation *problem, const struct band_cut *cut, int axis, int64_t index);

#endif
