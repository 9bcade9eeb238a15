/* Forward transforms of a few points, in registers. */
#ifndef IMDFT_CPU_VECTOR_BUTTERFLIES_H
#define IMDFT_CPU_VECTOR_BUTTERFLIES_H

#include "cpu/vector/vector.h"

enum { MAX_BUTTERFLY = 8 };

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

SHARED_INLINE void butterfly_4(struct point *a, struct point *b, struct point *c, struct point *d) {
    butterfly_2(a, c);
    butterfly_2(b, d);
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

/* 2 and 3 share no factor, so only the order of the points joins them. */
SHARED_INLINE void butterfly_6(struct point *x) {
    butterfly_2(&x[0], &x[3]);
    butterfly_2(&x[2], &x[5]);
    butterfly_2(&x[4], &x[1]);
    struct point second = x[2];
    x[2] = x[4];
    x[4] = second;
    butterfly_3(&x[0], &x[4], &x[2]);
    struct point fifth = x[5];
    x[5] = x[1];
    x[1] = fifth;
    butterfly_3(&x[3], &x[1], &x[5]);
}

SHARED_INLINE void butterfly_8(struct point *x) {
    const real root_half = (real)0.70710678118654752440;
    struct point even[4] = {x[0], x[2], x[4], x[6]};
    struct point odd[4] = {x[1], x[3], x[5], x[7]};
    butterfly_4(&even[0], &even[1], &even[2], &even[3]);
    butterfly_4(&odd[0], &odd[1], &odd[2], &odd[3]);
    odd[1] = scaled(subtract_turned(odd[1], odd[1]), root_half);
    odd[3] = scaled(add_turned(odd[3], odd[3]), root_half);
    x[0] = add(even[0], odd[0]);
    x[4] = subtract(even[0], odd[0]);
    x[1] = add(even[1], odd[1]);
    x[5] = subtract(even[1], odd[1]);
    x[2] = subtract_turned(even[2], odd[2]);
    x[6] = add_turned(even[2], odd[2]);
    x[3] = subtract(even[3], odd[3]);
    x[7] = add(even[3], odd[3]);
}

SHARED_INLINE void butterfly(struct point *x, int radix) {
    switch (radix) {
    case 2: butterfly_2(&x[0], &x[1]); break;
    case 3: butterfly_3(&x[0], &x[1], &x[2]); break;
    case 4: butterfly_4(&x[0], &x[1], &x[2], &x[3]); break;
    case 5: butterfly_5(x); break;
    case 6: butterfly_6(x); break;
    default: butterfly_8(x); break;
    }
}

#endif
