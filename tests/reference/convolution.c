#include "reference/reference.h"

#include <fftw3.h>
#include <math.h>

enum { MOST_DIRECT_PRODUCTS = 2000000, SAMPLES = 6 };

/* Walks back into the axis one reflection or period at a time. */
static int fold(int index, int length, imdft_border border) {
    while (index < 0 || index >= length) {
        bool before = index < 0;
        if (border == IMDFT_BORDER_REPLICATE || length == 1)
            index = before ? 0 : length - 1;
        else if (border == IMDFT_BORDER_REFLECT)
            index = before ? -1 - index : 2 * length - 1 - index;
        else if (border == IMDFT_BORDER_REFLECT_101)
            index = before ? -index : 2 * length - 2 - index;
        else
            index += before ? length : -length;
    }
    return index;
}

double complex reference_bordered(struct values src, struct position at, imdft_border border, double border_value) {
    struct position folded = at;
    folded.row = fold(at.row, src.shape.rows, border);
    folded.col = fold(at.col, src.shape.cols, border);
    if (border == IMDFT_BORDER_CONSTANT && (folded.row != at.row || folded.col != at.col))
        return border_value;
    return values_get(src, folded);
}

static int result_length(int src, int kernel, imdft_mode mode) {
    if (mode == IMDFT_MODE_SAME)
        return src;
    return mode == IMDFT_MODE_FULL ? src + kernel - 1 : src - kernel + 1;
}

struct shape reference_convolution_shape(struct shape src, struct shape kernel, const imdft_convolve_options *options) {
    imdft_type usual = src.type == IMDFT_F64 ? IMDFT_F64 : IMDFT_F32;
    return (struct shape){.planes = src.planes > 1 ? src.planes : kernel.planes,
                          .rows = result_length(src.rows, kernel.rows, options->mode),
                          .cols = result_length(src.cols, kernel.cols, options->mode),
                          .channels = src.channels,
                          .type = options->type ? options->type : usual};
}

/* The position in src that tap `tap` of a kernel of `taps` reads for position `at` of dst, along one axis. */
static int position_read(int at, int tap, int taps, int origin, const imdft_convolve_options *options) {
    int anchor = taps / 2 + origin;
    if (options->mode != IMDFT_MODE_SAME)
        anchor = options->correlate ? taps - 1 : 0;
    if (options->mode == IMDFT_MODE_VALID)
        at += taps - 1;
    return options->correlate ? at + tap - anchor : at - tap + anchor;
}

static double pixel_read(struct values src, struct shape kernel, const imdft_convolve_options *options,
                         struct position at, int tap_row, int tap_col) {
    imdft_border usual = options->mode == IMDFT_MODE_SAME ? IMDFT_BORDER_REFLECT_101 : IMDFT_BORDER_CONSTANT;
    at.row = position_read(at.row, tap_row, kernel.rows, options->origin_row, options);
    at.col = position_read(at.col, tap_col, kernel.cols, options->origin_col, options);
    return creal(reference_bordered(src, at, options->border ? options->border : usual, options->border_value));
}

double reference_convolve_at(struct values src, struct values kernel, const imdft_convolve_options *options,
                             struct position at) {
    long double sum = 0;
    for (int i = 0; i < kernel.shape.rows; i++)
        for (int j = 0; j < kernel.shape.cols; j++)
            sum += (long double)*values_at(kernel, (struct position){at.plane, i, j, at.channel}) *
                   pixel_read(src, kernel.shape, options, at, i, j);
    return (double)sum;
}

/* Two real arrays with room for their half spectra, large enough that no sum wraps round. */
struct fftw_work {
    int rows, cols;
    size_t step;
    double *image, *taps;
    fftw_plan forward, inverse;
};

static void lay_out_signal(const struct fftw_work *work, struct values src, struct values kernel,
                           const imdft_convolve_options *options, struct position signal) {
    int last_row = kernel.shape.rows - 1, last_col = kernel.shape.cols - 1;
    int first_tap_row = options->correlate ? 0 : last_row, first_tap_col = options->correlate ? 0 : last_col;
    for (struct position at = signal; at.row < work->rows; at.row++)
        for (at.col = 0; at.col < work->cols; at.col++) {
            size_t index = at.row * work->step + at.col;
            struct position tap = at;
            tap.row = options->correlate ? last_row - at.row : at.row;
            tap.col = options->correlate ? last_col - at.col : at.col;
            work->image[index] = pixel_read(src, kernel.shape, options, at, first_tap_row, first_tap_col);
            work->taps[index] = at.row <= last_row && at.col <= last_col ? *values_at(kernel, tap) : 0;
        }
}

static void convolve_signal(const struct fftw_work *work, struct values src, struct values kernel,
                            const imdft_convolve_options *options, struct position signal, struct values result) {
    lay_out_signal(work, src, kernel, options, signal);
    fftw_complex *image = (fftw_complex *)work->image, *taps = (fftw_complex *)work->taps;
    fftw_execute_dft_r2c(work->forward, work->image, image);
    fftw_execute_dft_r2c(work->forward, work->taps, taps);
    for (size_t i = 0; i < work->rows * work->step / 2; i++)
        image[i] *= taps[i] / ((double)work->rows * work->cols);
    fftw_execute(work->inverse);
    const double *corner = work->image + (kernel.shape.rows - 1) * work->step + kernel.shape.cols - 1;
    for (struct position at = signal; at.row < result.shape.rows; at.row++)
        for (at.col = 0; at.col < result.shape.cols; at.col++)
            *values_at(result, at) = corner[at.row * work->step + at.col];
}

static void convolve_with_fftw(struct values src, struct values kernel, const imdft_convolve_options *options,
                               struct values result) {
    int mark = test_mark();
    struct fftw_work work = {.rows = reference_fast_size(result.shape.rows + kernel.shape.rows - 1),
                             .cols = reference_fast_size(result.shape.cols + kernel.shape.cols - 1)};
    work.step = 2 * (size_t)(work.cols / 2 + 1);
    work.image = test_allocate(work.rows * work.step * sizeof(double));
    work.taps = test_allocate(work.rows * work.step * sizeof(double));
    pthread_mutex_lock(&reference_planner_lock);
    work.forward = fftw_plan_dft_r2c_2d(work.rows, work.cols, work.image, (fftw_complex *)work.image, FFTW_ESTIMATE);
    work.inverse = fftw_plan_dft_c2r_2d(work.rows, work.cols, (fftw_complex *)work.image, work.image, FFTW_ESTIMATE);
    for (struct position signal = {0}; signal.plane < result.shape.planes; signal.plane++)
        for (signal.channel = 0; signal.channel < result.shape.channels; signal.channel++)
            convolve_signal(&work, src, kernel, options, signal, result);
    fftw_destroy_plan(work.forward);
    fftw_destroy_plan(work.inverse);
    pthread_mutex_unlock(&reference_planner_lock);
    test_unwind(mark);
}

static void check_samples(struct values src, struct values kernel, const imdft_convolve_options *options,
                          struct values result) {
    struct shape shape = result.shape;
    struct random random = {1};
    double tolerance = 1e-12 * values_largest(result);
    for (int i = 0; i < SAMPLES; i++) {
        struct position at = {random_int(&random, 0, shape.planes - 1), (shape.rows - 1) * i / (SAMPLES - 1),
                              (shape.cols - 1) * i / (SAMPLES - 1), random_int(&random, 0, shape.channels - 1)};
        double sum = reference_convolve_at(src, kernel, options, at);
        EXPECT(fabs(sum - *values_at(result, at)) <= tolerance, "the references disagree at %d,%d: %.17g and %.17g",
               at.row, at.col, sum, *values_at(result, at));
    }
}

struct values reference_convolve(struct values src, struct values kernel, const imdft_convolve_options *options) {
    struct values result = values_zero(reference_convolution_shape(src.shape, kernel.shape, options));
    size_t taps = (size_t)kernel.shape.rows * kernel.shape.cols;
    if (values_count(result) * taps > MOST_DIRECT_PRODUCTS && taps > 9) {
        convolve_with_fftw(src, kernel, options, result);
        check_samples(src, kernel, options, result);
        return result;
    }
    FOR_EACH_POSITION(at, result.shape)
        *values_at(result, at) = reference_convolve_at(src, kernel, options, at);
    return result;
}
