/* Everything needed to transform a strip of lines of one length. */
#ifndef IMDFT_CPU_TRANSFORM_LINE_PLAN_H
#define IMDFT_CPU_TRANSFORM_LINE_PLAN_H

#include "cpu/cpu.h"

/* A real line of even length is taken as a complex one of half that. Real lines of odd length go in pairs. */
struct line_plan {
    const struct vector_loops *loops;
    int64_t points; /* of the complex transform */
    bool is_real;
    int lines_per_lane;
    int64_t strip_bytes;
    double cycles; /* for one strip, roughly */
    struct fft fft;
    const void *chirp, *chirp_spectrum;                 /* Bluestein's, or NULL */
    struct packing packing;                             /* for real lines */
    const int32_t *signal_slots[2], *spectrum_slots[2]; /* for each line of a lane */
};

imdft_status line_plan_find(imdft_ctx *ctx, const struct vector_loops *loops, int64_t length, bool is_real,
                            const struct line_plan **plan);

/* The spectra of real lines come out doubled. */
void line_plan_forward(const struct line_plan *plan, char *strip, struct lookahead *lookahead);
void line_plan_inverse(const struct line_plan *plan, char *strip, struct lookahead *lookahead);

#endif
