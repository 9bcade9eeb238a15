/* A matrix's contents in double precision on the host: inputs, references and results that were read back. */
#ifndef IMDFT_TESTS_VALUES_H
#define IMDFT_TESTS_VALUES_H

#include "core/mat.h"
#include "core/types.h"
#include "support/random.h"
#include "support/test.h"
#include <complex.h>

/* Dense, in a continuous matrix's order. An element of a complex type takes two doubles. */
struct values {
    struct shape shape;
    double *data;
};

static inline struct shape stack_shape(int planes, int rows, int cols, int channels, imdft_type type) {
    return (struct shape){planes, rows, cols, channels, type};
}

static inline struct shape image_shape(int rows, int cols, imdft_type type) {
    return stack_shape(1, rows, cols, 1, type);
}

static inline struct shape with_type(struct shape shape, imdft_type type) {
    shape.type = type;
    return shape;
}

static inline int parts_of(imdft_type type) {
    return type_is_complex(type) ? 2 : 1;
}

/* Of doubles. */
static inline size_t values_count(struct values values) {
    struct shape shape = values.shape;
    return (size_t)shape.planes * shape.rows * shape.cols * shape.channels * parts_of(shape.type);
}

struct position {
    int plane, row, col, channel;
};

#define FOR_EACH_POSITION(at, shape)                                                                                   \
    for (struct position at = {0}; (at).plane < (shape).planes; position_advance(&(at), shape))

static inline void position_advance(struct position *at, struct shape shape) {
    if (++at->channel < shape.channels)
        return;
    at->channel = 0;
    if (++at->col < shape.cols)
        return;
    at->col = 0;
    if (++at->row < shape.rows)
        return;
    at->row = 0;
    at->plane++;
}

/* A single plane or channel stands for all. */
static inline double *values_at(struct values values, struct position at) {
    struct shape shape = values.shape;
    size_t row = (shape.planes > 1 ? (size_t)at.plane * shape.rows : 0) + at.row;
    size_t element = (row * shape.cols + at.col) * shape.channels + (shape.channels > 1 ? at.channel : 0);
    return values.data + element * parts_of(shape.type);
}

/* In the first plane and channel. */
static inline double *values_pixel(struct values values, int row, int col) {
    return values_at(values, (struct position){.row = row, .col = col});
}

static inline double complex values_get(struct values values, struct position at) {
    const double *element = values_at(values, at);
    return element[0] + I * (type_is_complex(values.shape.type) ? element[1] : 0);
}

static inline void values_set(struct values values, struct position at, double complex value) {
    double *element = values_at(values, at);
    element[0] = creal(value);
    if (type_is_complex(values.shape.type))
        element[1] = cimag(value);
}

#define LIST(...) ((const double[]){__VA_ARGS__})

struct values values_zero(struct shape shape);

/* The next four hold only values that the type can hold. */
struct values values_constant(struct shape shape, double value);
struct values values_from(struct shape shape, const double *list);
struct values values_uniform(struct shape shape, uint64_t seed, double low, double high);
/* From -1 to 1, or over an integer type's range (for S32, as far as F32 is exact). */
struct values values_random(struct shape shape, uint64_t seed);

/* A copy, rounded as imdft_convert says. Real becomes complex with no imaginary part. */
struct values values_as(struct values values, imdft_type type);
double round_to_type(double value, imdft_type type);

struct values values_crop(struct values values, int row, int col, int rows, int cols);
struct values values_channel(struct values values, int channel);
struct values values_plane(struct values values, int plane);

/* `inside` where the mask is not 0, and `outside` elsewhere. */
struct values values_where(struct values mask, struct values inside, struct values outside);

/* The next two give a copy that is not rounded to its type. */
struct values values_scaled(struct values values, double gain, double offset);
/* Plus amplitude cos(2 pi (fy row + fx col) + 1). */
struct values values_with_wave(struct values values, double fy, double fx, double amplitude);

double values_mean(struct values values);

/* Of absolute values, over all parts of all elements. */
double values_largest(struct values values);

#endif
