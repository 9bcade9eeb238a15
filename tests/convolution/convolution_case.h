/* One convolution of seeded noise, held to the documented accuracy. */
#ifndef IMDFT_TESTS_CONVOLUTION_CASE_H
#define IMDFT_TESTS_CONVOLUTION_CASE_H

#include "reference/reference.h"
#include "support/support.h"

struct convolution_case {
    struct shape src, kernel;
    imdft_convolve_options options;
    int src_place, kernel_place, dst_place;
    bool through_convolver;
};

/* A case with its inputs and its right answer. */
struct convolution {
    struct convolution_case given;
    struct values src_values, kernel_values, wanted;
    double tolerance; /* for any one pixel */
    imdft_mat *src, *kernel, *dst;
};

/* F32, one channel, default options. */
struct convolution_case plain_convolution(int rows, int cols, int kernel_rows, int kernel_cols);

/* Picks the placements, direction, border and way of calling from `number`, so that a table meets them all. */
struct convolution_case vary_convolution(struct convolution_case given, int number);

struct convolution convolution_prepare(struct convolution_case given);
struct convolution convolution_prepare_values(struct convolution_case given, struct values src, struct values kernel);

/* Fills dst with NaN, and makes the call. */
imdft_status convolution_run(imdft_ctx *ctx, const struct convolution *convolution);
void convolution_expect(const struct convolution *convolution, struct values got);

/* Runs it with the automatic choice and with every algorithm, and checks that the sources stay as they were. */
void convolution_check_every_algorithm(imdft_ctx *ctx, const struct convolution *convolution);

/* Prepares it, checks every algorithm on the test's context, and frees it. */
void check_convolution(struct convolution_case given);

/* Destroyed by the clean-up. */
imdft_convolver *test_new_convolver(imdft_ctx *ctx, const imdft_mat *kernel, const imdft_convolve_options *options);

#endif
