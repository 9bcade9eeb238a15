/* Transforms of a strip; fft.h describes the stages. An inverse butterfly is a forward one with its results mirrored.
 */
#include "cpu/vector/butterflies.h"

/* Blocks of this size go through all their remaining stages while they are in the first-level cache. */
enum { RESIDENT_POINTS = 24 * 1024 / sizeof(struct point) };

enum step { SPLIT, MERGE, SPLIT_MULTIPLY_MERGE };

/* Neighbouring blocks of one stage. */
struct blocks {
    struct point *points;
    const struct point *spectrum; /* at the same place; read by SPLIT_MULTIPLY_MERGE only */
    int64_t first, count;
};

SHARED_INLINE struct point twiddled(struct point x, const real *twiddles, int64_t term) {
    return term == 0 ? x : times(x, spread(twiddles + 2 * (term - 1)));
}

SHARED_INLINE struct point untwiddled(struct point x, const real *twiddles, int64_t term) {
    return term == 0 ? x : times_conjugate(x, spread(twiddles + 2 * (term - 1)));
}

SHARED_INLINE void run_butterfly(struct point *at, int64_t span, const real *twiddles, const struct point *spectrum,
                                 int radix, enum step step) {
    struct point x[MAX_BUTTERFLY];
    UNROLLED for (int i = 0; i < radix; i++) x[i] =
        step == MERGE ? get(at + i * span) : twiddled(get(at + i * span), twiddles, i);
    butterfly(x, radix);
    if (step == SPLIT_MULTIPLY_MERGE) {
        UNROLLED for (int i = 0; i < radix; i++) x[i] = times_conjugate(x[i], get(spectrum + i));
        butterfly(x, radix);
    }
    UNROLLED for (int i = 0; i < radix; i++)
        put(at + i * span, step == SPLIT ? x[i] : untwiddled(x[(radix - i) % radix], twiddles, i));
}

SHARED_INLINE void run_blocks(const struct fft_stage *stage, const struct blocks *blocks, int radix, enum step step) {
    const int64_t span = step == SPLIT_MULTIPLY_MERGE ? 1 : stage->span;
    const int64_t twiddle_reals = 2 * ((int64_t)radix - 1);
    const real *twiddles = (const real *)stage->twiddles + blocks->first * twiddle_reals;
    const struct point *spectrum = blocks->spectrum;
    struct point *at = blocks->points;
    struct point *end = at + blocks->count * radix * span;
    if (span == 1) {
        for (; at < end; at += radix, spectrum += radix, twiddles += twiddle_reals)
            run_butterfly(at, 1, twiddles, spectrum, radix, step);
        return;
    }
    for (; at < end; at += (radix - 1) * span, twiddles += twiddle_reals)
        for (struct point *block_end = at + span; at < block_end; at++)
            run_butterfly(at, span, twiddles, spectrum, radix, step);
}

typedef void stage_loop(const struct fft_stage *stage, const struct blocks *blocks);

#define DEFINE_LOOP(radix, step)                                                                                       \
    static void step##_##radix(const struct fft_stage *stage, const struct blocks *blocks) {                           \
        run_blocks(stage, blocks, radix, step);                                                                        \
    }
#define DEFINE_LOOPS(radix) DEFINE_LOOP(radix, SPLIT) DEFINE_LOOP(radix, MERGE) DEFINE_LOOP(radix, SPLIT_MULTIPLY_MERGE)
#define LIST_LOOPS(radix) [radix] = {SPLIT_##radix, MERGE_##radix, SPLIT_MULTIPLY_MERGE_##radix},
#define FOR_EACH_RADIX(X) X(2) X(3) X(4) X(5) X(6) X(8)

FOR_EACH_RADIX(DEFINE_LOOPS)
static stage_loop *const stage_loops[][3] = {FOR_EACH_RADIX(LIST_LOOPS)};

/* Adds the terms of ODD_BINS_AT_ONCE bins: cosines times sums of mirrored points, and sines times differences. */
SHARED_INLINE void sum_odd_terms(const struct point *folded, int64_t terms, const real *roots, struct point *even,
                                 struct point *odd) {
    for (int64_t term = 0; term < terms; term++, folded += 2) {
        UNROLLED for (int64_t i = 0; i < ODD_BINS_AT_ONCE; i++) even[i] =
            add(even[i], scaled(get(folded), roots[2 * i]));
        UNROLLED for (int64_t i = 0; i < ODD_BINS_AT_ONCE; i++) odd[i] =
            add(odd[i], scaled(get(folded + 1), roots[2 * i + 1]));
        roots += 2 * (int64_t)ODD_BINS_AT_ONCE;
    }
}

/* Any odd radix, by direct sums. */
SHARED_INLINE void run_odd_butterfly(const struct fft_stage *stage, struct point *at, const real *twiddles,
                                     enum step step) {
    const int64_t radix = stage->radix;
    const int64_t span = stage->span;
    const int64_t terms = radix / 2;
    struct point folded[MAX_RADIX - 1];
    struct point first = get(at);
    struct point total = first;
    for (int64_t i = 1; i <= terms; i++) {
        struct point a = get(at + i * span);
        struct point b = get(at + (radix - i) * span);
        if (step == SPLIT) {
            a = twiddled(a, twiddles, i);
            b = twiddled(b, twiddles, radix - i);
        }
        put(&folded[2 * i - 2], add(a, b));
        put(&folded[2 * i - 1], subtract(a, b));
        total = add(total, add(a, b));
    }
    put(at, total);
    for (int64_t group = 0; group < terms; group += ODD_BINS_AT_ONCE) {
        struct point even[ODD_BINS_AT_ONCE];
        struct point odd[ODD_BINS_AT_ONCE];
        UNROLLED for (int i = 0; i < ODD_BINS_AT_ONCE; i++) {
            even[i] = first;
            odd[i] = (struct point){{0}, {0}};
        }
        sum_odd_terms(folded, terms, (const real *)stage->roots + 2 * group * terms, even, odd);
        UNROLLED for (int i = 0; i < ODD_BINS_AT_ONCE; i++) {
            int64_t bin = group + i + 1;
            if (bin > terms)
                continue;
            struct point low = add_turned(even[i], odd[i]);
            struct point high = subtract_turned(even[i], odd[i]);
            put(at + bin * span, step == SPLIT ? low : untwiddled(high, twiddles, bin));
            put(at + (radix - bin) * span, step == SPLIT ? high : untwiddled(low, twiddles, radix - bin));
        }
    }
}

static void run_odd_blocks(const struct fft_stage *stage, const struct blocks *blocks, enum step step) {
    for (int64_t block = 0; block < blocks->count; block++) {
        const real *twiddles = (const real *)stage->twiddles + (blocks->first + block) * 2 * (stage->radix - 1);
        for (int64_t i = 0; i < stage->span; i++)
            run_odd_butterfly(stage, blocks->points + block * stage->radix * stage->span + i, twiddles, step);
    }
}

static void run_stage(const struct fft_stage *stage, const struct blocks *blocks, enum step step) {
    if (stage->roots)
        run_odd_blocks(stage, blocks, step);
    else
        stage_loops[stage->radix][step](stage, blocks);
}

/* Takes blocks through this stage and all later ones, depth first until they fit the cache. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_STAGES */
static void descend(const struct fft_stage *stage, const struct blocks *blocks, enum step step) {
    if (stage->span == 1) {
        run_stage(stage, blocks, step);
        return;
    }
    if (step != MERGE)
        run_stage(stage, blocks, SPLIT);
    int64_t children = blocks->count * stage->radix;
    int64_t at_once = children * stage->span <= RESIDENT_POINTS ? children : 1;
    for (int64_t child = 0; child < children; child += at_once) {
        struct blocks part = {blocks->points + child * stage->span, blocks->spectrum + child * stage->span,
                              blocks->first * stage->radix + child, at_once};
        descend(stage + 1, &part, step);
    }
    if (step != SPLIT)
        run_stage(stage, blocks, MERGE);
}

static void forward(const struct fft *fft, void *strip) {
    if (fft->stage_count > 0)
        descend(fft->stages, &(struct blocks){strip, strip, 0, 1}, SPLIT);
}

static void inverse(const struct fft *fft, void *strip) {
    if (fft->stage_count > 0)
        descend(fft->stages, &(struct blocks){strip, strip, 0, 1}, MERGE);
}

/* The length is above 1, and has no prime factor above 5. */
static void correlate(const struct fft *fft, void *strip, const void *spectrum) {
    descend(fft->stages, &(struct blocks){strip, spectrum, 0, 1}, SPLIT_MULTIPLY_MERGE);
}

const struct fft_loops OF_VARIANT(fft_loops) = {forward, inverse, correlate};
