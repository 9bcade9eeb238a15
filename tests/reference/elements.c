#include "reference/reference.h"

#include <math.h>

struct values reference_convert(struct values src, imdft_type type, double scale, double offset) {
    struct values result = values_zero(with_type(src.shape, type));
    FOR_EACH_POSITION(at, src.shape) {
        const double *from = values_at(src, at);
        values_at(result, at)[0] = round_to_type(from[0] * scale + offset, type);
        if (type_is_complex(src.shape.type))
            values_at(result, at)[1] = round_to_type(from[1] * scale, type);
    }
    return result;
}

struct values reference_transpose(struct values src) {
    struct shape shape = src.shape;
    struct values result = values_zero(stack_shape(shape.planes, shape.cols, shape.rows, shape.channels, shape.type));
    FOR_EACH_POSITION(at, shape)
        values_set(result, (struct position){at.plane, at.col, at.row, at.channel}, values_get(src, at));
    return result;
}

struct values reference_pad(struct values src, const int top_bottom_left_right[4], imdft_border border,
                            double border_value) {
    const int *widths = top_bottom_left_right;
    struct shape shape = src.shape;
    shape.rows += widths[0] + widths[1];
    shape.cols += widths[2] + widths[3];
    struct values result = values_zero(shape);
    FOR_EACH_POSITION(at, shape) {
        struct position from = {at.plane, at.row - widths[0], at.col - widths[2], at.channel};
        values_set(result, at,
                   reference_bordered(src, from, border ? border : IMDFT_BORDER_CONSTANT,
                                      round_to_type(border_value, shape.type)));
    }
    return result;
}

static int moved_by_half(int index, int length, bool moves) {
    return moves ? (index + length / 2) % length : index;
}

struct values reference_shift(struct values src, unsigned axes, int sign) {
    struct shape shape = src.shape;
    struct values result = values_zero(shape);
    FOR_EACH_POSITION(at, shape) {
        struct position moved = {moved_by_half(at.plane, shape.planes, axes & ALONG_PLANES),
                                 moved_by_half(at.row, shape.rows, axes & ALONG_ROWS),
                                 moved_by_half(at.col, shape.cols, axes & ALONG_COLS), at.channel};
        values_set(result, sign == FORWARD ? moved : at, values_get(src, sign == FORWARD ? at : moved));
    }
    return result;
}

struct values reference_product(struct values a, struct values b, bool conjugate, double scale) {
    struct values result = values_zero(a.shape);
    FOR_EACH_POSITION(at, a.shape) {
        double complex factor = values_get(b, at);
        values_set(result, at, values_get(a, at) * (conjugate ? conj(factor) : factor) * scale);
    }
    return result;
}

struct values reference_quotient(struct values a, struct values b, bool conjugate, double lambda) {
    struct values result = reference_product(a, b, !conjugate, 1);
    FOR_EACH_POSITION(at, a.shape) {
        double divisor = creal(values_get(b, at) * conj(values_get(b, at))) + lambda;
        values_set(result, at, divisor == 0 ? 0 : values_get(result, at) / divisor);
    }
    return result;
}

struct values reference_real_function(struct values src, double (*function)(double complex)) {
    struct values result = values_zero(with_type(src.shape, real_type_for(src.shape.type)));
    FOR_EACH_POSITION(at, src.shape)
        *values_at(result, at) = function(values_get(src, at));
    return result;
}

double reference_log_magnitude(double complex value) {
    return log1p(cabs(value));
}
