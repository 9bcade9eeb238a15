/* Finding a pattern in an image, and the shift between two images. Sources are real, of any types. Planes pair up,
 * and a single plane on either side serves all of the other's. Results have one channel. A NaN or an infinity
 * makes its plane's results NaN. */
#ifndef IMDFT_MATCH_H
#define IMDFT_MATCH_H

#include <imdft/mat.h>

typedef struct {
    imdft_type type; /* of scores, F32 or F64: by default F64 for an F64 src. The work is always F64. */
    int reserved[15];
} imdft_match_options;

/* OpenCV's TM_CCOEFF_NORMED: scores(y,x) is the correlation coefficient, within -1..1, of the pattern and the window
 * of src whose top-left corner is at y,x. Each channel loses its own mean, and the sums run over all channels.
 * A flat window or pattern scores 0. The pattern has src's channels and is no larger; scores has
 * src.rows - pattern.rows + 1 rows, and cols likewise. imdft_maximum finds the best place. */
IMDFT_API imdft_status imdft_match_template(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *pattern,
                                            imdft_mat *scores, const imdft_match_options *options);

typedef struct {
    int reserved[16];
} imdft_register_options;

/* `shift` is F64 and 1x3: ROWS, COLS and PEAK, where b(y,x) is closest to gain * a(y - ROWS, x - COLS) + offset.
 * So b's content lies ROWS below and COLS right of a's, by less than half the size. PEAK runs from 0, for nothing in
 * common, to 1; a flat image gives 0, 0, 0. a and b have the same rows and cols; their channels are averaged. */
IMDFT_API imdft_status imdft_register(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *shift,
                                      const imdft_register_options *options);

#endif
