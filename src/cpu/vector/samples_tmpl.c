/* Loops along a row of samples: changing their type, and direct sums. */
#include "cpu/vector/bytes.h"
#include <math.h>
#include <string.h>

#define FOR_EACH_REAL_TYPE(X)                                                                                          \
    X(IMDFT_U8, uint8_t, to_integer(value, 0, UINT8_MAX))                                                              \
    X(IMDFT_U16, uint16_t, to_integer(value, 0, UINT16_MAX))                                                           \
    X(IMDFT_S16, int16_t, to_integer(value, INT16_MIN, INT16_MAX))                                                     \
    X(IMDFT_S32, int32_t, to_wide_integer(value))                                                                      \
    X(IMDFT_F32, float, value)                                                                                         \
    X(IMDFT_F64, double, value)

SHARED_INLINE real_bits bits_of(real value) {
    real_bits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Adding a number this large leaves the rounded integer in the low bits, with no branch or call. */
SHARED_INLINE int32_t to_integer(real value, int32_t lowest, int32_t highest) {
    const real shifter = REAL_BITS == 32 ? 0x1.8p23 : 0x1.8p52;
    real_bits bits = bits_of(value + shifter);
    bits = bits > bits_of(shifter) + lowest ? bits : bits_of(shifter) + lowest;
    bits = bits < bits_of(shifter) + highest ? bits : bits_of(shifter) + highest;
    return (int32_t)(bits & -(real_bits)!isnan(value));
}

SHARED_INLINE int32_t to_wide_integer(double value) {
    value = isnan(value) ? 0 : value;
    value = value > INT32_MIN ? value : INT32_MIN;
    return (int32_t)((value < INT32_MAX ? value : INT32_MAX) + 0x1.8p52 - 0x1.8p52);
}

/* The loop without gaps stands apart so that the compiler vectorises it. */
#define DEFINE_CONVERSIONS(name, type, rounded)                                                                        \
    static void read_##type(struct samples from, real *restrict reals, int64_t spacing, int64_t count) {               \
        const char *restrict data = from.data;                                                                         \
        if (from.stride == sizeof(type) && spacing == 1)                                                               \
            for (int64_t i = 0; i < count; i++)                                                                        \
                reals[i] = (real)((const type *)data)[i];                                                              \
        else                                                                                                           \
            for (int64_t i = 0; i < count; i++)                                                                        \
                reals[i * spacing] = (real)(*(const type *)(data + i * from.stride));                                  \
    }                                                                                                                  \
    SHARED_INLINE type round_to_##type(real value) {                                                                   \
        return (type)(rounded);                                                                                        \
    }                                                                                                                  \
    static void write_##type(const real *restrict reals, int64_t spacing, struct samples to, int64_t count) {          \
        char *restrict data = to.data;                                                                                 \
        if (to.stride == sizeof(type) && spacing == 1)                                                                 \
            for (int64_t i = 0; i < count; i++)                                                                        \
                ((type *)data)[i] = round_to_##type(reals[i]);                                                         \
        else                                                                                                           \
            for (int64_t i = 0; i < count; i++)                                                                        \
                *(type *)(data + i * to.stride) = round_to_##type(reals[i * spacing]);                                 \
    }
FOR_EACH_REAL_TYPE(DEFINE_CONVERSIONS)

#define LIST_CONVERSIONS(name, type, rounded) [name] = {read_##type, write_##type},
static const struct {
    void (*read)(struct samples from, real *reals, int64_t spacing, int64_t count);
    void (*write)(const real *reals, int64_t spacing, struct samples to, int64_t count);
} conversions[] = {FOR_EACH_REAL_TYPE(LIST_CONVERSIONS)};

static void read_samples(struct samples from, void *reals, int64_t spacing, int64_t count) {
    if (!(from.type == IMDFT_U8 && from.stride == 1 && spacing == 1 && widen_bytes(from.data, reals, count)))
        conversions[from.type].read(from, reals, spacing, count);
}

static void write_samples(const void *reals, int64_t spacing, struct samples to, int64_t count) {
    if (!(to.type == IMDFT_U8 && to.stride == 1 && spacing == 1 && narrow_to_bytes(reals, to.data, count)))
        conversions[to.type].write(reals, spacing, to, count);
}

/* A row of the source lies under one row of taps for the upper sums, and under the one before for the lower. */
SHARED_INLINE void add_source_row(const struct patch *patch, int64_t row, int64_t first, vec sums[2][PATCH_VECTORS],
                                  bool upper, bool lower) {
    const real *samples = (const real *)patch->rows[row] + patch->offset + first;
    const real *taps = (const real *)patch->taps;
    for (int64_t col = 0; col < patch->tap_cols; col++, samples += patch->spacing) {
        real upper_tap = upper ? taps[row * patch->tap_pitch + col] : 0;
        real lower_tap = lower ? taps[(row - 1) * patch->tap_pitch + col] : 0;
        UNROLLED for (int64_t i = 0; i < PATCH_VECTORS; i++) {
            vec value = load_vec(samples + i * LANES);
            if (upper && lower)
                value = in_register(value);
            if (upper)
                sums[0][i] += value * upper_tap;
            if (lower)
                sums[1][i] += value * lower_tap;
        }
    }
}

SHARED_INLINE void sum_patch_of_width(const struct patch *shared, int64_t tap_cols) {
    struct patch patch = *shared;
    patch.tap_cols = tap_cols;
    for (int64_t first = 0; first < patch.count; first += (int64_t)PATCH_VECTORS * LANES) {
        vec sums[2][PATCH_VECTORS];
        UNROLLED for (int i = 0; i < PATCH_VECTORS; i++) sums[0][i] = sums[1][i] = (vec){0};
        UNROLLED for (int i = 0; i < PATCH_VECTORS * LANES; i += CACHE_LINE / sizeof(real)) {
            __builtin_prefetch(patch.ahead[0] + (first + i) * patch.ahead_stride);
            __builtin_prefetch(patch.ahead[1] + (first + i) * patch.ahead_stride);
        }
        add_source_row(&patch, 0, first, sums, true, false);
        for (int64_t row = 1; row < patch.tap_rows; row++)
            add_source_row(&patch, row, first, sums, true, true);
        add_source_row(&patch, patch.tap_rows, first, sums, false, true);
        UNROLLED for (int row = 0; row < 2; row++) UNROLLED for (int64_t i = 0; i < PATCH_VECTORS; i++) {
            real *to = (real *)patch.sums[row] + first + i * LANES;
            store_vec(to, patch.adds ? load_vec(to) + sums[row][i] : sums[row][i]);
        }
    }
}

/* The usual widths are worth loops of their own. */
static void sum_patch(const struct patch *patch) {
    if (patch->tap_cols == 3)
        sum_patch_of_width(patch, 3);
    else if (patch->tap_cols == 4)
        sum_patch_of_width(patch, 4);
    else
        sum_patch_of_width(patch, patch->tap_cols);
}

static void add_to_totals(const void *reals, double *restrict totals, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        totals[i] += ((const real *)reals)[i];
}

const struct sample_loops OF_VARIANT(sample_loops) = {read_samples, write_samples, sum_patch, add_to_totals};
