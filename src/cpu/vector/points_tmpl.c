/* What is done to the points of a strip before and after its transform. */
#include "cpu/vector/vector.h"

static void scale(void *strip, int64_t count, double factor) {
    struct point *points = strip;
    for (int64_t i = 0; i < count; i++)
        put(points + i, scaled(get(points + i), (real)factor));
}

static void multiply(void *strip, const void *factors, int64_t count, bool conjugated) {
    struct point *points = strip;
    for (int64_t i = 0; i < count; i++) {
        struct point factor = spread((const real *)factors + 2 * i);
        put(points + i, conjugated ? times_conjugate(get(points + i), factor) : times(get(points + i), factor));
    }
}

static void multiply_lanes(void *strip, int64_t count, const void *coarse, const void *fine, int64_t step) {
    struct point *points = strip;
    for (int64_t first = 0; first < count; first += step) {
        struct point base = get((const struct point *)coarse + first / step);
        for (int64_t i = 0; i < min64(step, count - first); i++)
            put(points + first + i, times(get(points + first + i), times(base, get((const struct point *)fine + i))));
    }
}

static void untangle(const struct packing *packing, char *strip) {
    const struct mirrored_slots *bins = packing->bins;
    const real *twiddles = packing->twiddles;
    put((struct point *)(strip + bins[0].high), get((struct point *)(strip + bins[0].low)));
    for (int64_t bin = 0; 2 * bin <= packing->points; bin++) {
        struct point *low = (struct point *)(strip + bins[bin].low);
        struct point *high = (struct point *)(strip + bins[bin].high);
        struct point first = {low->re + high->re, low->im - high->im};
        struct point second = {low->im + high->im, high->re - low->re};
        if (twiddles) {
            struct point turned = times(second, spread(twiddles + 2 * bin));
            second = (struct point){first.re - turned.re, turned.im - first.im};
            first = add(first, turned);
        }
        put(high, second);
        put(low, first);
    }
}

static void tangle(const struct packing *packing, char *strip) {
    const struct mirrored_slots *bins = packing->bins;
    const real *twiddles = packing->twiddles;
    ((struct point *)(strip + bins[0].low))->im = (vec){0};
    ((struct point *)(strip + bins[0].high))->im = (vec){0};
    for (int64_t bin = 0; 2 * bin <= packing->points; bin++) {
        struct point *low = (struct point *)(strip + bins[bin].low);
        struct point *high = (struct point *)(strip + bins[bin].high);
        struct point first = get(low);
        struct point second = get(high);
        if (twiddles) {
            struct point difference = subtract(first, conjugate(second));
            first = add(first, conjugate(second));
            second = times_conjugate(difference, spread(twiddles + 2 * bin));
        }
        put(high, (struct point){first.re + second.im, second.re - first.im});
        put(low, add_turned(first, second));
    }
}

const struct point_loops OF_VARIANT(point_loops) = {scale, multiply, multiply_lanes, untangle, tangle};
