#include "io/samples.h"

#include "core/rules/rules.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The first entry for each of our types is that type itself. */
static const struct {
    enum sample_kind kind;
    int bytes;
    imdft_type type;
} conversions[] = {
    {SAMPLE_UNSIGNED, 1, IMDFT_U8},  {SAMPLE_UNSIGNED, 2, IMDFT_U16},  {SAMPLE_SIGNED, 2, IMDFT_S16},
    {SAMPLE_SIGNED, 4, IMDFT_S32},   {SAMPLE_FLOAT, 4, IMDFT_F32},     {SAMPLE_FLOAT, 8, IMDFT_F64},
    {SAMPLE_COMPLEX, 8, IMDFT_CF32}, {SAMPLE_COMPLEX, 16, IMDFT_CF64}, {SAMPLE_BOOL, 1, IMDFT_U8},
    {SAMPLE_SIGNED, 1, IMDFT_S16},   {SAMPLE_UNSIGNED, 4, IMDFT_S32},  {SAMPLE_SIGNED, 8, IMDFT_S32},
    {SAMPLE_UNSIGNED, 8, IMDFT_S32}, {SAMPLE_FLOAT, 2, IMDFT_F32},
};

struct sample_format sample_format_of(imdft_type type) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(conversions) && conversions[i].type != type)
        i++;
    return (struct sample_format){conversions[i].kind, conversions[i].bytes, HOST_IS_BIG_ENDIAN};
}

static const char *kind_name(enum sample_kind kind) {
    switch (kind) {
    case SAMPLE_BOOL: return "bool";
    case SAMPLE_UNSIGNED: return "uint";
    case SAMPLE_SIGNED: return "int";
    case SAMPLE_FLOAT: return "float";
    case SAMPLE_COMPLEX: return "complex";
    }
    return "unknown";
}

imdft_status sample_type(const struct input *input, struct sample_format format, imdft_type *type) {
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        if (conversions[i].kind == format.kind && conversions[i].bytes == format.bytes) {
            *type = conversions[i].type;
            return IMDFT_OK;
        }
    }
    return malformed(input, "its values are %s%d, which imdft does not read", kind_name(format.kind), 8 * format.bytes);
}

static bool has_type(struct sample_format format, imdft_type type) {
    struct sample_format ours = sample_format_of(type);
    return format.kind == ours.kind && format.bytes == ours.bytes;
}

bool sample_format_is_ours(struct sample_format format, imdft_type type) {
    return has_type(format, type) && (format.bytes == 1 || format.big_endian == HOST_IS_BIG_ENDIAN);
}

struct stored_samples dense_samples(const void *first, struct sample_format format, struct shape shape) {
    ptrdiff_t pixel = (ptrdiff_t)format.bytes * shape.channels;
    ptrdiff_t row = pixel * shape.cols;
    return (struct stored_samples){first, format, shape, {row * shape.rows, row, pixel, format.bytes}};
}

/* ---- One sample ---- */

struct integer {
    uint64_t magnitude;
    bool is_negative;
};

static struct integer load_integer(const uint8_t *sample, struct sample_format format) {
    uint64_t bits = load_unsigned(sample, format.bytes, format.big_endian);
    uint64_t sign = UINT64_C(1) << (8 * format.bytes - 1);
    if (format.kind == SAMPLE_SIGNED && (bits & sign))
        return (struct integer){(sign << 1) - bits, true};
    return (struct integer){format.kind == SAMPLE_BOOL ? bits != 0 : bits, false};
}

static double half_to_double(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double magnitude = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -magnitude : magnitude;
}

/* For the formats that are none of our types. */
static double load_foreign(const uint8_t *sample, struct sample_format format) {
    if (format.kind == SAMPLE_FLOAT)
        return half_to_double(load_unsigned(sample, 2, format.big_endian));
    struct integer value = load_integer(sample, format);
    return value.is_negative ? -(double)value.magnitude : (double)value.magnitude;
}

/* ---- All samples ---- */

/* The samples of one row, in the matrix's order. */
struct row_walk {
    const uint8_t *start;
    ptrdiff_t offset, channel_step, next_pixel;
    int channel, channels;
    size_t count;
};

static struct row_walk walk_row(const struct stored_samples *samples, int64_t index) {
    const ptrdiff_t *steps = samples->steps;
    struct shape shape = samples->shape;
    return (struct row_walk){
        .start = samples->first + index / shape.rows * steps[AXIS_PLANE] + index % shape.rows * steps[AXIS_ROW],
        .channel_step = steps[AXIS_CHANNEL],
        .next_pixel = steps[AXIS_COL] - shape.channels * steps[AXIS_CHANNEL],
        .channels = shape.channels,
        .count = (size_t)shape.cols * (size_t)shape.channels,
    };
}

static inline const uint8_t *next_sample(struct row_walk *walk) {
    const uint8_t *sample = walk->start + walk->offset;
    walk->offset += walk->channel_step;
    if (++walk->channel == walk->channels) {
        walk->channel = 0;
        walk->offset += walk->next_pixel;
    }
    return sample;
}

static int64_t row_count(struct shape shape) {
    return (int64_t)shape.planes * shape.rows;
}

static bool double_holds(uint64_t magnitude) {
    return magnitude == 0 || magnitude >> __builtin_ctzll(magnitude) < UINT64_C(1) << DBL_MANT_DIG;
}

static imdft_status widen_to_fit(const struct input *input, const struct stored_samples *samples, imdft_type *type) {
    struct sample_format format = samples->format;
    for (int64_t row = 0; row < row_count(samples->shape); row++) {
        struct row_walk walk = walk_row(samples, row);
        for (size_t i = 0; i < walk.count; i++) {
            struct integer value = load_integer(next_sample(&walk), format);
            if (value.magnitude <= (uint64_t)INT32_MAX + value.is_negative)
                continue;
            if (!double_holds(value.magnitude))
                return malformed(
                    input, "it holds the %s%d value %s%" PRIu64 ", which neither s32 nor f64 holds exactly",
                    kind_name(format.kind), 8 * format.bytes, value.is_negative ? "-" : "", value.magnitude);
            *type = IMDFT_F64;
        }
    }
    return IMDFT_OK;
}

static void copy_row(struct row_walk walk, struct sample_format format, uint8_t *row) {
    size_t bytes = (size_t)format.bytes;
    size_t part = format.kind == SAMPLE_COMPLEX ? bytes / 2 : bytes;
    size_t flip = format.big_endian == HOST_IS_BIG_ENDIAN ? 0 : part - 1; /* i ^ flip reverses each part */
    if (!flip && walk.channel_step == format.bytes && walk.next_pixel == 0) {
        memcpy(row, walk.start, walk.count * bytes);
        return;
    }
    for (size_t i = 0; i < walk.count; i++, row += bytes) {
        const uint8_t *sample = next_sample(&walk);
        for (size_t byte = 0; byte < bytes; byte++)
            row[byte] = sample[byte ^ flip];
    }
}

static void convert_row(struct row_walk walk, struct sample_format format, imdft_type type, uint8_t *row) {
    size_t bytes = imdft_type_size(type);
    for (size_t i = 0; i < walk.count; i++)
        store_to_f64((char *)row + i * bytes, type, make_f64(load_foreign(next_sample(&walk), format), 0));
}

imdft_status samples_to_mat(const struct input *input, const struct stored_samples *samples, imdft_mat *fresh) {
    struct shape shape = samples->shape;
    TRY(input_check_limit(input, shape));
    bool is_foreign = !has_type(samples->format, shape.type);
    if (is_foreign && shape.type == IMDFT_S32)
        TRY(widen_to_fit(input, samples, &shape.type));
    TRY(input_allocate(input, shape, fresh));
    for (int64_t index = 0; index < row_count(shape); index++) {
        uint8_t *row = mat_row(fresh, index);
        if (is_foreign)
            convert_row(walk_row(samples, index), samples->format, shape.type, row);
        else
            copy_row(walk_row(samples, index), samples->format, row);
    }
    return IMDFT_OK;
}
