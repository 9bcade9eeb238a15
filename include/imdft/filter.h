/* Frequency filters. Frequencies are in cycles per pixel: stripes 10 pixels apart have 0.1, and 0.5 is the finest
 * along an axis. A low-pass at F has this gain at a distance f from zero frequency:
 *     GAUSSIAN      2^-(f/F)^2
 *     BUTTERWORTH   1 / (1 + (f/F)^(2 order))
 *     IDEAL         1 up to and at F, then 0
 * so the smooth shapes halve the amplitude at F. A high-pass is 1 minus that, and a notch is a high-pass at its
 * radius, centred on its frequency and again on the mirror of it. The gains of all that is asked for multiply. */
#ifndef IMDFT_FILTER_H
#define IMDFT_FILTER_H

#include <imdft/pixels.h>

typedef enum { IMDFT_FILTER_GAUSSIAN = 0, IMDFT_FILTER_BUTTERWORTH, IMDFT_FILTER_IDEAL } imdft_filter_shape;

/* Removes cos(2 pi (fy row + fx col) + any phase). fy and fx lie within -0.5..0.5; the radius is above 0. */
typedef struct {
    double fy, fx, radius;
} imdft_notch;

typedef struct {
    double lowpass, highpass; /* 0: none. Both make a band-pass, from highpass up to lowpass. */
    double border_value;
    const imdft_notch *notches; /* on the host; read before the call returns */
    int notch_count;
    imdft_filter_shape shape;
    int order; /* BUTTERWORTH only; by default 2 */
    /* By default REFLECT_101; but with notches the stripes are continued past the edges, which clears those too.
     * WRAP pads nothing, so opposite edges bleed into each other. */
    imdft_border border;
    int keep_mean;   /* adds back what the filter takes from src's mean, so that a high-pass fits unsigned types */
    imdft_type type; /* of dst: F64 for an F64 source, else F32. The work is F64 if src or dst is, else F32. */
    int reserved[10];
} imdft_filter_options;

/* Real src of any type and size; dst has its shape. The options must ask for at least one filter. */
IMDFT_API imdft_status imdft_filter(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst,
                                    const imdft_filter_options *options);

#endif
