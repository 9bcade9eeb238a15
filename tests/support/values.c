#include "support/values.h"

#include <math.h>

static const struct {
    double low, high;
} ranges[] = {[IMDFT_U8] = {0, UINT8_MAX},
              [IMDFT_U16] = {0, UINT16_MAX},
              [IMDFT_S16] = {INT16_MIN, INT16_MAX},
              [IMDFT_S32] = {INT32_MIN, INT32_MAX}};

double round_to_type(double value, imdft_type type) {
    if (!type_is_integer(type))
        return type_is_double(type) ? value : (float)value;
    if (isnan(value))
        return 0;
    if (value < ranges[type].low)
        return ranges[type].low;
    return value > ranges[type].high ? ranges[type].high : rint(value);
}

struct values values_zero(struct shape shape) {
    struct values values = {.shape = shape};
    values.data = test_allocate(values_count(values) * sizeof(double));
    return values;
}

struct values values_constant(struct shape shape, double value) {
    struct values values = values_zero(shape);
    for (size_t i = 0; i < values_count(values); i += parts_of(shape.type))
        values.data[i] = round_to_type(value, shape.type);
    return values;
}

struct values values_from(struct shape shape, const double *list) {
    struct values values = values_zero(shape);
    for (size_t i = 0; i < values_count(values); i++)
        values.data[i] = round_to_type(list[i], shape.type);
    return values;
}

struct values values_uniform(struct shape shape, uint64_t seed, double low, double high) {
    struct values values = values_zero(shape);
    struct random random = {seed};
    for (size_t i = 0, count = values_count(values); i < count; i++)
        values.data[i] = round_to_type(random_real(&random, low, high), shape.type);
    return values;
}

struct values values_random(struct shape shape, uint64_t seed) {
    if (!type_is_integer(shape.type))
        return values_uniform(shape, seed, -1, 1);
    return values_uniform(shape, seed, fmax(ranges[shape.type].low, -0x1p24), fmin(ranges[shape.type].high, 0x1p24));
}

struct values values_as(struct values values, imdft_type type) {
    struct values result = values_zero(with_type(values.shape, type));
    int spread = parts_of(type) / parts_of(values.shape.type);
    REQUIRE(spread > 0, "complex values cannot become real");
    for (size_t i = 0, count = values_count(values); i < count; i++)
        result.data[i * spread] = round_to_type(values.data[i], type);
    return result;
}

struct values values_crop(struct values values, int row, int col, int rows, int cols) {
    struct shape shape = values.shape;
    shape.rows = rows;
    shape.cols = cols;
    struct values result = values_zero(shape);
    FOR_EACH_POSITION(at, shape)
        values_set(result, at, values_get(values, (struct position){at.plane, at.row + row, at.col + col, at.channel}));
    return result;
}

struct values values_channel(struct values values, int channel) {
    struct shape shape = values.shape;
    shape.channels = 1;
    struct values result = values_zero(shape);
    FOR_EACH_POSITION(at, shape)
        values_set(result, at, values_get(values, (struct position){at.plane, at.row, at.col, channel}));
    return result;
}

struct values values_plane(struct values values, int plane) {
    values.data = values_at(values, (struct position){.plane = plane});
    values.shape.planes = 1;
    return values_scaled(values, 1, 0);
}

struct values values_where(struct values mask, struct values inside, struct values outside) {
    struct values result = values_zero(inside.shape);
    FOR_EACH_POSITION(at, result.shape)
        values_set(result, at, values_get(*values_at(mask, at) != 0 ? inside : outside, at));
    return result;
}

struct values values_scaled(struct values values, double gain, double offset) {
    struct values result = values_zero(values.shape);
    for (size_t i = 0, count = values_count(values); i < count; i++)
        result.data[i] = values.data[i] * gain + offset;
    return result;
}

struct values values_with_wave(struct values values, double fy, double fx, double amplitude) {
    struct values result = values_zero(values.shape);
    FOR_EACH_POSITION(at, values.shape)
        *values_at(result, at) = *values_at(values, at) + amplitude * cos(2 * M_PI * (fy * at.row + fx * at.col) + 1);
    return result;
}

double values_mean(struct values values) {
    double sum = 0;
    for (size_t i = 0, count = values_count(values); i < count; i++)
        sum += values.data[i];
    return sum / (double)values_count(values);
}

double values_largest(struct values values) {
    double largest = 0;
    for (size_t i = 0, count = values_count(values); i < count; i++)
        if (fabs(values.data[i]) > largest)
            largest = fabs(values.data[i]);
    return largest;
}
