/* The stages of a transform whose length has only small prime factors.
 *
 * A line is a polynomial modulo x^n - t. A stage of radix r splits each block into its remainders by r factors of
 * the block's modulus, in place, so a block has one set of twiddles and the bins end in digit-reversed order.
 * The inverse merges them again. t = 1 is the DFT. With t = i ("twisted"), a line that holds the two halves of a
 * real signal as its real and imaginary parts gives the half spectrum that a negacyclic convolution needs. */
#ifndef IMDFT_CPU_FFT_H
#define IMDFT_CPU_FFT_H

#include "core/types.h"

enum { MAX_STAGES = 24, MAX_RADIX = 127, ODD_BINS_AT_ONCE = 3 };

struct fft_stage {
    int radix;
    int64_t span;         /* the length of the blocks that it makes */
    const void *twiddles; /* radix - 1 complex factors for each block that it splits */
    bool first_is_plain;  /* the first block's are all 1 */
    const void *roots;    /* for a radix with no butterfly of its own, else NULL */
};

struct fft {
    int64_t length;
    int stage_count;
    struct fft_stage stages[MAX_STAGES];
};

struct root {
    double re, im;
};

/* exp(-2 pi i numerator / denominator) */
struct root unit_root(int64_t numerator, int64_t denominator);

/* Bluestein's exp(-pi i index^2 / length). */
struct root chirp_root(int64_t index, int64_t length);

/* Writes a complex number of a table whose reals have type `precision`. */
void put_root(void *table, imdft_type precision, int64_t index, struct root root);

/* Cycles for each point of a strip; infinite if the length has a prime factor above MAX_RADIX. */
double fft_cost(int64_t length);

/* The cheapest length for a cyclic convolution of at least this many points. */
int64_t fft_fast_length(int64_t at_least);

int64_t fft_table_bytes(int64_t length, imdft_type precision);
void fft_init(struct fft *fft, int64_t length, bool twisted, imdft_type precision, void *tables);

/* Where the forward transform leaves a bin. */
int64_t fft_position(const struct fft *fft, int64_t bin);
int64_t fft_bin_at(const struct fft *fft, int64_t position);

#endif
