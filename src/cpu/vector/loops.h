/* The vector loops of one precision and instruction set.
 *
 * A strip holds as many lines as a vector has lanes, one in each lane. Each of its points is a vector of real parts
 * and then one of imaginary parts. A table of slots gives the byte offset in a strip for each real of a line,
 * so reordering bins and separating channels cost nothing beyond the copy. */
#ifndef IMDFT_CPU_VECTOR_LOOPS_H
#define IMDFT_CPU_VECTOR_LOOPS_H

#include "cpu/fft.h"

enum { CACHE_LINE = 64, MAX_LANES = 16, PATCH_VECTORS = 6 };

/* A copy between lines and the strips that hold them. */
struct transfer {
    char *const *lines; /* one for each lane of each strip */
    int64_t length, stride;
    int parts; /* reals in an element: 1 or 2 */
    const int32_t *slots;
    char *strips;
    int64_t strip_count, strip_pitch;
    double scale; /* when storing */
};

/* Part of a direct sum, for two rows of the result at once. */
struct patch {
    const char *const *rows; /* tap_rows + 1 of them */
    int64_t offset;          /* of the first tap in each of them, in reals */
    const char *taps;
    int64_t tap_rows, tap_cols, tap_pitch;
    int64_t spacing; /* of the samples under neighbouring taps */
    char *sums[2];
    int64_t count;        /* a multiple of PATCH_VECTORS vectors */
    const char *ahead[2]; /* rows to prefetch, whose samples lie `ahead_stride` bytes apart */
    int64_t ahead_stride;
    bool adds; /* to the sums, instead of replacing them */
};

/* Elements of a real type, a number of bytes apart. */
struct samples {
    char *data;
    int64_t stride;
    imdft_type type;
};

/* Rows that will be needed soon, in two arrays. Each butterfly prefetches a little of both, so that memory works
 * while the arithmetic does. */
struct lookahead {
    const char *starts[2];
    int64_t strides[2];
    int64_t rows, row_bytes;
    int64_t done_bytes; /* of the first row */
};

/* On a strip, in place. */
struct fft_loops {
    void (*forward)(const struct fft *fft, void *strip, struct lookahead *lookahead);
    void (*inverse)(const struct fft *fft, void *strip, struct lookahead *lookahead);
    /* Forward, times the conjugate of another transformed strip, and inverse. */
    void (*correlate)(const struct fft *fft, void *strip, const void *spectrum, struct lookahead *lookahead);
};

/* The slots of a bin and its mirror. */
struct mirrored_slots {
    int32_t low, high;
};

/* A strip of `points` points that packs two real signals as one complex one. */
struct packing {
    int64_t points;
    const struct mirrored_slots *bins; /* points / 2 + 1 of them. The first is bin 0, whose mirror is a spare point */
    const void *twiddles;              /* one for each, if the signals are the even and odd samples of one; or NULL */
};

struct point_loops {
    void (*scale)(void *strip, int64_t count, double factor);
    /* By one complex factor for each point. */
    void (*multiply)(void *strip, const void *factors, int64_t count, bool conjugate);
    /* Point j by the points coarse[j / step] and fine[j % step]. */
    void (*multiply_lanes)(void *strip, int64_t count, const void *coarse, const void *fine, int64_t step);
    /* From the packed spectrum to twice the signals' own, and back. */
    void (*untangle)(const struct packing *packing, char *strip);
    void (*tangle)(const struct packing *packing, char *strip);
};

struct transfer_loops {
    void (*load)(const struct transfer *transfer);
    void (*store)(const struct transfer *transfer);
    /* Between the square of points at `offset` bytes in each of `count` strips, and one strip that runs across them. */
    void (*gather_squares)(char *const *strips, int64_t count, int64_t offset, void *across);
    void (*scatter_squares)(char *const *strips, int64_t count, int64_t offset, const void *across);
    /* Into a matrix of rows x cols reals. Steps are bytes. */
    void (*transpose)(const char *from, int64_t from_step, char *to, int64_t to_step, int64_t rows, int64_t cols);
};

struct sample_loops {
    /* To and from reals of this precision that lie `spacing` reals apart. Writing rounds as imdft_convert does. */
    void (*read)(struct samples from, void *reals, int64_t spacing, int64_t count);
    void (*write)(const void *reals, int64_t spacing, struct samples to, int64_t count);
    void (*sum_patch)(const struct patch *patch);
    void (*add_to_totals)(const void *reals, double *totals, int64_t count);
};

struct combination {
    double scale, offset;
    bool conjugate;
};

/* On `count` reals, rounded up to whole vectors of elements. `out` may be an input. */
typedef void combine_loop(char *out, const char *a, const char *b, int64_t count, struct combination constants);

struct arithmetic_loops {
    combine_loop *scale;            /* a scale + offset */
    combine_loop *add;              /* a + b scale */
    combine_loop *multiply;         /* a b scale */
    combine_loop *multiply_complex; /* the same on pairs, with b or its conjugate */
};

struct vector_loops {
    imdft_type precision;
    int64_t real_bytes, lanes, vector_bytes, point_bytes;
    const struct fft_loops *fft;
    const struct point_loops *points;
    const struct transfer_loops *transfers;
    const struct sample_loops *samples;
    const struct arithmetic_loops *arithmetic;
};

#endif
