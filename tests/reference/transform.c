#include "reference/reference.h"

#include <fftw3.h>
#include <math.h>

enum { LONGEST_DIRECT_SUM = 20 };

pthread_mutex_t reference_planner_lock = PTHREAD_MUTEX_INITIALIZER;

int reference_fast_size(int least) {
    for (int length = least > 1 ? least : 1;; length++) {
        int rest = length;
        for (int factor = 2; factor <= 5; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return length;
    }
}

unsigned reference_axes(imdft_axes axes) {
    switch (axes) {
    case IMDFT_AXES_ROWS: return ALONG_COLS;
    case IMDFT_AXES_COLS: return ALONG_ROWS;
    case IMDFT_AXES_3D: return ALONG_PLANES | ALONG_ROWS | ALONG_COLS;
    default: return ALONG_ROWS | ALONG_COLS;
    }
}

unsigned reference_halved_axis(struct shape real, imdft_axes axes) {
    return axes == IMDFT_AXES_COLS || (axes == IMDFT_AXES_2D && real.cols == 1) ? ALONG_ROWS : ALONG_COLS;
}

/* Dense complex data as `outer` blocks of `length` x `inner`, where `length` is the axis to transform. */
struct lines {
    size_t outer, length, inner;
};

static struct lines lines_along(struct shape shape, unsigned axis) {
    size_t row = (size_t)shape.cols * shape.channels;
    if (axis == ALONG_PLANES)
        return (struct lines){1, shape.planes, shape.rows * row};
    if (axis == ALONG_ROWS)
        return (struct lines){shape.planes, shape.rows, row};
    return (struct lines){(size_t)shape.planes * shape.rows, shape.cols, shape.channels};
}

static void sum_directly(double complex *data, struct lines lines, int sign) {
    long double complex roots[LONGEST_DIRECT_SUM], line[LONGEST_DIRECT_SUM];
    for (size_t j = 0; j < lines.length; j++)
        roots[j] = cexpl(sign * 2 * acosl(-1) * I * j / lines.length);
    for (size_t i = 0; i < lines.outer * lines.inner; i++) {
        double complex *first = data + i / lines.inner * lines.length * lines.inner + i % lines.inner;
        for (size_t j = 0; j < lines.length; j++)
            line[j] = first[j * lines.inner];
        for (size_t k = 0; k < lines.length; k++) {
            long double complex sum = 0;
            for (size_t j = 0; j < lines.length; j++)
                sum += line[j] * roots[j * k % lines.length];
            first[k * lines.inner] = (double complex)sum;
        }
    }
}

static void run_fftw(double complex *data, struct lines lines, int sign, bool in_long_double) {
    ptrdiff_t inner = (ptrdiff_t)lines.inner, block = (ptrdiff_t)lines.length * inner;
    fftw_iodim64 axis = {(ptrdiff_t)lines.length, inner, inner};
    fftw_iodim64 batch[] = {{(ptrdiff_t)lines.outer, block, block}, {inner, 1, 1}};
    size_t count = in_long_double ? lines.outer * block : 0;
    int mark = test_mark();
    long double complex *wide = test_allocate(count * sizeof *wide);
    for (size_t i = 0; i < count; i++)
        wide[i] = data[i];
    pthread_mutex_lock(&reference_planner_lock);
    if (in_long_double) {
        fftwl_plan plan = fftwl_plan_guru64_dft(1, &axis, 2, batch, wide, wide, sign, FFTW_ESTIMATE);
        fftwl_execute(plan);
        fftwl_destroy_plan(plan);
    } else {
        fftw_plan plan = fftw_plan_guru64_dft(1, &axis, 2, batch, data, data, sign, FFTW_ESTIMATE);
        fftw_execute(plan);
        fftw_destroy_plan(plan);
    }
    pthread_mutex_unlock(&reference_planner_lock);
    for (size_t i = 0; i < count; i++)
        data[i] = (double complex)wide[i];
    test_unwind(mark);
}

struct values reference_transform(struct values src, unsigned axes, int sign) {
    struct values result = values_as(src, IMDFT_CF64);
    result.shape.type = complex_type_for(src.shape.type);
    for (unsigned axis = ALONG_PLANES; axis <= ALONG_COLS; axis *= 2) {
        struct lines lines = lines_along(src.shape, axis);
        if (!(axes & axis) || lines.length == 1)
            continue;
        if (lines.length <= LONGEST_DIRECT_SUM)
            sum_directly((double complex *)result.data, lines, sign);
        else
            run_fftw((double complex *)result.data, lines, sign, type_is_double(src.shape.type));
    }
    return result;
}

void reference_scale(struct values values, struct shape size, unsigned axes, imdft_scale scale) {
    if (scale == IMDFT_SCALE_NONE)
        return;
    double points = 1;
    for (unsigned axis = ALONG_PLANES; axis <= ALONG_COLS; axis *= 2)
        points *= axes & axis ? (double)lines_along(size, axis).length : 1;
    double divisor = scale == IMDFT_SCALE_N ? points : sqrt(points);
    for (size_t i = 0, count = values_count(values); i < count; i++)
        values.data[i] /= divisor;
}

struct values reference_halve(struct values full, unsigned halved_axis) {
    int rows = full.shape.rows, cols = full.shape.cols;
    if (halved_axis == ALONG_ROWS)
        return values_crop(full, 0, 0, rows / 2 + 1, cols);
    return values_crop(full, 0, 0, rows, cols / 2 + 1);
}

/* In a packed line, slot 0 holds Re Z[0], and slots 2k - 1 and 2k hold Re Z[k] and Im Z[k]. */
static double ccs_value(struct values full, struct position at, imdft_axes axes) {
    bool is_real_column = at.col == 0 || (at.col == full.shape.cols - 1 && at.col % 2 == 1);
    bool packs_down = axes == IMDFT_AXES_COLS || (axes == IMDFT_AXES_2D && is_real_column);
    int slot = packs_down ? at.row : at.col;
    if (axes != IMDFT_AXES_COLS)
        at.col = (at.col + 1) / 2;
    if (packs_down)
        at.row = (at.row + 1) / 2;
    return values_at(full, at)[slot > 0 && slot % 2 == 0];
}

struct values reference_pack(struct values full, imdft_axes axes, imdft_layout layout) {
    if (layout == IMDFT_LAYOUT_FULL)
        return full;
    if (layout == IMDFT_LAYOUT_HALF)
        return reference_halve(full, reference_halved_axis(full.shape, axes));
    struct values packed = values_zero(with_type(full.shape, real_type_for(full.shape.type)));
    FOR_EACH_POSITION(at, full.shape)
        *values_at(packed, at) = ccs_value(full, at, axes);
    return packed;
}

struct values reference_inverse_real(struct values spectrum, struct shape real, unsigned axes, unsigned halved_axis) {
    struct values half = reference_transform(spectrum, axes & ~halved_axis, INVERSE);
    struct values full = values_zero(with_type(real, half.shape.type));
    int length = halved_axis == ALONG_ROWS ? real.rows : real.cols;
    FOR_EACH_POSITION(at, real) {
        struct position from = at;
        int *index = halved_axis == ALONG_ROWS ? &from.row : &from.col;
        bool is_mirrored = *index > length / 2;
        *index = is_mirrored ? length - *index : *index;
        values_set(full, at, is_mirrored ? conj(values_get(half, from)) : values_get(half, from));
    }
    full = reference_transform(full, halved_axis, INVERSE);
    struct values result = values_zero(real);
    for (size_t i = 0, count = values_count(result); i < count; i++)
        result.data[i] = full.data[2 * i];
    return result;
}

static struct values pad_or_crop(struct values src, const imdft_dft_options *options) {
    struct shape size = src.shape;
    size.planes = options->planes ? options->planes : size.planes;
    size.rows = options->rows ? options->rows : size.rows;
    size.cols = options->cols ? options->cols : size.cols;
    if (shapes_equal(size, src.shape) && !options->nonzero_rows)
        return src;
    int rows = options->nonzero_rows ? (int)min64(options->nonzero_rows, src.shape.rows) : src.shape.rows;
    struct values result = values_zero(size);
    FOR_EACH_POSITION(at, size)
        if (at.plane < src.shape.planes && at.row < rows && at.col < src.shape.cols)
            values_set(result, at, values_get(src, at));
    return result;
}

struct values reference_dft(struct values src, const imdft_dft_options *options, int sign) {
    unsigned axes = reference_axes(options->axes);
    struct values full = reference_transform(pad_or_crop(src, options), axes, sign);
    reference_scale(full, full.shape, axes, options->scale);
    if (sign == INVERSE || type_is_complex(src.shape.type))
        return full;
    return reference_pack(full, options->axes, options->layout);
}
