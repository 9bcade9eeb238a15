/* Right answers, written from the public headers' formulas and sharing no code with the library.
 * Results are not rounded to their type. */
#ifndef IMDFT_TESTS_REFERENCE_H
#define IMDFT_TESTS_REFERENCE_H

#include "support/values.h"
#include <pthread.h>

/* FFTW's planner serves one thread at a time. */
extern pthread_mutex_t reference_planner_lock;

/* ---- Element by element ---- */

/* src * scale + offset, rounded. */
struct values reference_convert(struct values src, imdft_type type, double scale, double offset);
struct values reference_transpose(struct values src);
struct values reference_pad(struct values src, const int top_bottom_left_right[4], imdft_border border,
                            double border_value);
/* fftshift (FORWARD) or ifftshift (INVERSE). */
struct values reference_shift(struct values src, unsigned axes, int sign);

/* The next two have a's shape and type. */
struct values reference_product(struct values a, struct values b, bool conjugate, double scale);
struct values reference_quotient(struct values a, struct values b, bool conjugate, double lambda);
struct values reference_real_function(struct values src, double (*function)(double complex));
double reference_log_magnitude(double complex value);

/* ---- Borders and convolution ---- */

/* src at a position that may lie outside it. `border` is not DEFAULT. */
double complex reference_bordered(struct values src, struct position at, imdft_border border, double border_value);

struct shape reference_convolution_shape(struct shape src, struct shape kernel, const imdft_convolve_options *options);

/* One direct sum, in long double. */
double reference_convolve_at(struct values src, struct values kernel, const imdft_convolve_options *options,
                             struct position at);

/* Direct sums. Where they would be slow, FFTW in F64, itself checked against a sample of direct sums. */
struct values reference_convolve(struct values src, struct values kernel, const imdft_convolve_options *options);

/* ---- Transforms ---- */

enum { ALONG_PLANES = 1, ALONG_ROWS = 2, ALONG_COLS = 4 }; /* the index that runs: plane, row or col */
enum { FORWARD = -1, INVERSE = 1 };                        /* the exponent's sign */

/* The first length from `least` up with no prime factor above 5, by trial. */
int reference_fast_size(int least);

unsigned reference_axes(imdft_axes axes);
unsigned reference_halved_axis(struct shape real, imdft_axes axes);

/* Unscaled, complex and of src's shape. Direct sums in long double for axes of up to 20 points; for longer ones
 * FFTW, in F64 for F32 data and in long double for F64. */
struct values reference_transform(struct values src, unsigned axes, int sign);

/* Multiplies `values` in place by what `scale` asks for after a transform of that shape. */
void reference_scale(struct values values, struct shape size, unsigned axes, imdft_scale scale);

/* The first n/2 + 1 along one axis. */
struct values reference_halve(struct values full, unsigned halved_axis);

/* The full spectrum of real data, in any layout. */
struct values reference_pack(struct values full, imdft_axes axes, imdft_layout layout);

/* numpy's irfftn, unscaled, of the first n/2 + 1 elements along the halved axis. */
struct values reference_inverse_real(struct values spectrum, struct shape real, unsigned axes, unsigned halved_axis);

/* What imdft_dft (FORWARD) or imdft_idft (INVERSE) must give. */
struct values reference_dft(struct values src, const imdft_dft_options *options, int sign);

#endif
