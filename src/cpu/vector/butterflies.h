/* Forward transforms of a few points, in registers. */
#ifndef IMDFT_CPU_VECTOR_BUTTERFLIES_H
#define IMDFT_CPU_VECTOR_BUTTERFLIES_H

#include "cpu/vector/vector.h"
#include <math.h>

enum { MAX_BUTTERFLY = 8 };

/* Where a butterfly's points come from and go to, and what they are multiplied by on the way. */
struct ports {
    const struct point *from;
    struct point *to;
    int64_t from_span, to_span;
    const real *twiddles;
    bool twiddles_before;
    bool is_inverse, twiddles_after; /* an inverse is a forward transform with its results mirrored */
};

SHARED_INLINE struct point twiddle_of(const real *twiddles, int64_t term) {
    return spread(twiddles + 2 * (term - 1));
}

SHARED_INLINE struct point fetch(struct ports ports, int64_t term) {
    struct point value = get(ports.from + term * ports.from_span);
    return ports.twiddles_before && term > 0 ? times(value, twiddle_of(ports.twiddles, term)) : value;
}

SHARED_INLINE void deliver(struct ports ports, int64_t radix, int64_t bin, struct point value) {
    int64_t term = ports.is_inverse && bin > 0 ? radix - bin : bin;
    if (ports.twiddles_after && term > 0)
        value = times_conjugate(value, twiddle_of(ports.twiddles, term));
    put(ports.to + term * ports.to_span, value);
}

SHARED_INLINE void butterfly_2(struct point *a, struct point *b) {
    struct point sum = add(*a, *b);
    *b = subtract(*a, *b);
    *a = sum;
}

SHARED_INLINE void butterfly_3(struct point *a, struct point *b, struct point *c) {
    struct point sum = add(*b, *c);
    struct point odd = scaled(subtract(*b, *c), (real)0.86602540378443864676);
    struct point even = subtract(*a, scaled(sum, (real)0.5));
    *a = add(*a, sum);
    *b = subtract_turned(even, odd);
    *c = add_turned(even, odd);
}

/* The second half, after butterfly_2 on a, c and on b, d. */
SHARED_INLINE void finish_butterfly_4(struct point *a, struct point *b, struct point *c, struct point *d) {
    struct point middle = subtract(*a, *b);
    *a = add(*a, *b);
    *b = subtract_turned(*c, *d);
    *d = add_turned(*c, *d);
    *c = middle;
}

SHARED_INLINE void butterfly_5(struct point *x) {
    const real cos_1 = (real)0.30901699437494742410;
    const real cos_2 = (real)-0.80901699437494742410;
    const real sin_1 = (real)0.95105651629515357212;
    const real sin_2 = (real)0.58778525229247312917;
    butterfly_2(&x[1], &x[4]);
    butterfly_2(&x[2], &x[3]);
    struct point even_1 = add(add(x[0], scaled(x[1], cos_1)), scaled(x[2], cos_2));
    struct point even_2 = add(add(x[0], scaled(x[1], cos_2)), scaled(x[2], cos_1));
    struct point odd_1 = add(scaled(x[4], sin_1), scaled(x[3], sin_2));
    struct point odd_2 = subtract(scaled(x[4], sin_2), scaled(x[3], sin_1));
    x[0] = add(x[0], add(x[1], x[2]));
    x[1] = subtract_turned(even_1, odd_1);
    x[4] = add_turned(even_1, odd_1);
    x[2] = subtract_turned(even_2, odd_2);
    x[3] = add_turned(even_2, odd_2);
}

SHARED_INLINE void small_butterfly(struct point *x, int radix) {
    if (radix == 2)
        butterfly_2(&x[0], &x[1]);
    if (radix == 3)
        butterfly_3(&x[0], &x[1], &x[2]);
    if (radix == 4) {
        butterfly_2(&x[0], &x[2]);
        butterfly_2(&x[1], &x[3]);
        finish_butterfly_4(&x[0], &x[1], &x[2], &x[3]);
    }
    if (radix == 5)
        butterfly_5(x);
}

/* butterfly_2 on `a` and a term with its twiddle, in six fused operations instead of eight. */
SHARED_INLINE void fetch_into_butterfly_2(struct ports ports, int64_t term, struct point *a, struct point *b) {
    struct point x = get(ports.from + term * ports.from_span);
    struct point twiddle = twiddle_of(ports.twiddles, term);
    struct point sum = {a->re + x.re * twiddle.re - x.im * twiddle.im, a->im + x.im * twiddle.re + x.re * twiddle.im};
    *b = subtract(scaled(*a, 2), sum);
    *a = sum;
}

/* Transforms `count` of the `radix` terms: `first` and those at equal steps round from it. */
SHARED_INLINE void fetch_group(struct ports ports, int radix, int first, int count, struct point *x) {
    int step = radix / count;
    if (count == 4 && ports.twiddles_before) {
        UNROLLED for (int i = 0; i < 2; i++) {
            x[i] = fetch(ports, first + i * step);
            fetch_into_butterfly_2(ports, first + (i + 2) * step, &x[i], &x[i + 2]);
        }
        finish_butterfly_4(&x[0], &x[1], &x[2], &x[3]);
        return;
    }
    UNROLLED for (int i = 0; i < count; i++) x[i] = fetch(ports, (first + i * step) % radix);
    small_butterfly(x, count);
}

SHARED_INLINE struct point rotated_by_eighths(struct point x, int eighths) {
    switch (eighths) {
    case 1: return scaled(subtract_turned(x, x), (real)M_SQRT1_2);
    case 2: return (struct point){x.im, -x.re};
    case 3: return scaled(add_turned(x, x), (real)-M_SQRT1_2);
    default: return x;
    }
}

/* 6 and 8 are made of two halves, fetched and delivered just in time to spare registers. The halves of 6 need no
 * rotations, only another order, because 2 and 3 share no factor. */
SHARED_INLINE void butterfly(struct ports ports, int radix) {
    struct point x[MAX_BUTTERFLY];
    if (radix <= 5) {
        fetch_group(ports, radix, 0, radix, x);
        UNROLLED for (int i = 0; i < radix; i++) deliver(ports, radix, i, x[i]);
        return;
    }
    const int half = radix / 2;
    fetch_group(ports, radix, 0, half, x);
    fetch_group(ports, radix, radix == 6 ? half : 1, half, x + half);
    UNROLLED for (int i = 0; i < half; i++) {
        struct point odd = rotated_by_eighths(x[half + i], radix == 8 ? i : 0);
        bool is_swapped = radix == 6 && i == 1;
        deliver(ports, radix, is_swapped ? i + half : i, add(x[i], odd));
        deliver(ports, radix, is_swapped ? i : i + half, subtract(x[i], odd));
    }
}

#endif
