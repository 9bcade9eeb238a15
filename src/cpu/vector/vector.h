/* Vectors for the templates, which are compiled with VARIANT, REAL_BITS and VECTOR_BYTES set. */
#ifndef IMDFT_CPU_VECTOR_VECTOR_H
#define IMDFT_CPU_VECTOR_VECTOR_H

#include "cpu/vector/loops.h"

#define JOIN_EXPANDED(a, b) a##_##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define OF_VARIANT(name) JOIN(name, VARIANT)

/* Given a count, clang would unroll before inlining has shown it the real one. */
#ifdef __clang__
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

#if REAL_BITS == 32
typedef float real;
typedef int32_t real_bits;
#define PRECISION IMDFT_F32
#else
typedef double real;
typedef int64_t real_bits;
#define PRECISION IMDFT_F64
#endif

#define LANES (VECTOR_BYTES * 8 / REAL_BITS)
#define REAL_BYTES ((int64_t)sizeof(real))

typedef real vec __attribute__((vector_size(VECTOR_BYTES)));
typedef real unaligned_vec __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(real)), may_alias));
typedef real_bits lane_indices __attribute__((vector_size(VECTOR_BYTES)));

struct point {
    vec re, im;
};

#define FOUR_LANES(f, first) f(first), f((first) + 1), f((first) + 2), f((first) + 3)
#if LANES == 2
#define EACH_LANE(f) f(0), f(1)
#elif LANES == 4
#define EACH_LANE(f) FOUR_LANES(f, 0)
#elif LANES == 8
#define EACH_LANE(f) FOUR_LANES(f, 0), FOUR_LANES(f, 4)
#else
#define EACH_LANE(f) FOUR_LANES(f, 0), FOUR_LANES(f, 4), FOUR_LANES(f, 8), FOUR_LANES(f, 12)
#endif

/* Lane i of the result is lane pick(i) of a and b laid end to end. */
#ifdef __clang__
#define SHUFFLE(a, b, pick) __builtin_shufflevector(a, b, EACH_LANE(pick))
#else
#define SHUFFLE(a, b, pick) __builtin_shuffle(a, b, (lane_indices){EACH_LANE(pick)})
#endif

#define EVEN_LANE(i) (2 * (i))
#define ODD_LANE(i) (2 * (i) + 1)
#define FIRST_HALVES(i) ((i) / 2 + (i) % 2 * LANES)
#define SECOND_HALVES(i) (FIRST_HALVES(i) + LANES / 2)

SHARED_INLINE vec load_vec(const void *from) {
    return *(const unaligned_vec *)from;
}

SHARED_INLINE void store_vec(void *to, vec value) {
    *(unaligned_vec *)to = value;
}

/* Keeps the compiler from loading a value again for each use. */
SHARED_INLINE vec in_register(vec value) {
#if defined(__AVX512F__) || (defined(__AVX__) && VECTOR_BYTES == 32)
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* From and to interleaved complex numbers. */
SHARED_INLINE struct point load_complex(const char *from) {
    vec first = load_vec(from);
    vec second = load_vec(from + VECTOR_BYTES);
    return (struct point){SHUFFLE(first, second, EVEN_LANE), SHUFFLE(first, second, ODD_LANE)};
}

SHARED_INLINE void store_complex(char *to, struct point value) {
    store_vec(to, SHUFFLE(value.re, value.im, FIRST_HALVES));
    store_vec(to + VECTOR_BYTES, SHUFFLE(value.re, value.im, SECOND_HALVES));
}

/* By parts: GCC copies a whole struct through the stack in narrow pieces. */
SHARED_INLINE struct point get(const struct point *from) {
    return (struct point){from->re, from->im};
}

SHARED_INLINE void put(struct point *to, struct point value) {
    to->re = value.re;
    to->im = value.im;
}

SHARED_INLINE struct point add(struct point a, struct point b) {
    return (struct point){a.re + b.re, a.im + b.im};
}

SHARED_INLINE struct point subtract(struct point a, struct point b) {
    return (struct point){a.re - b.re, a.im - b.im};
}

/* a + ib */
SHARED_INLINE struct point add_turned(struct point a, struct point b) {
    return (struct point){a.re - b.im, a.im + b.re};
}

/* a - ib */
SHARED_INLINE struct point subtract_turned(struct point a, struct point b) {
    return (struct point){a.re + b.im, a.im - b.re};
}

SHARED_INLINE struct point conjugate(struct point a) {
    return (struct point){a.re, -a.im};
}

SHARED_INLINE struct point scaled(struct point a, real factor) {
    return (struct point){a.re * factor, a.im * factor};
}

SHARED_INLINE struct point times(struct point a, struct point b) {
    return (struct point){a.re * b.re - a.im * b.im, a.im * b.re + a.re * b.im};
}

SHARED_INLINE struct point times_conjugate(struct point a, struct point b) {
    return (struct point){a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im};
}

/* One complex number in every lane. Subtracting zero, unlike adding it, changes nothing and so costs nothing. */
SHARED_INLINE struct point spread(const real *number) {
    return (struct point){number[0] - (vec){0}, number[1] - (vec){0}};
}

extern const struct fft_loops OF_VARIANT(fft_loops);
extern const struct point_loops OF_VARIANT(point_loops);
extern const struct transfer_loops OF_VARIANT(transfer_loops);
extern const struct sample_loops OF_VARIANT(sample_loops);
extern const struct arithmetic_loops OF_VARIANT(arithmetic_loops);

#endif
