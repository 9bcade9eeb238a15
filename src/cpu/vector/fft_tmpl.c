/* Transforms of a strip; fft.h describes the stages. */
#include "cpu/vector/butterflies.h"

/* Blocks of this size go through all their remaining stages while they are in the first-level cache. */
enum { RESIDENT_POINTS = 24 * 1024 / sizeof(struct point) };

enum { MAX_HELD_RADIX = 5 };

/* The plain steps are for a block whose twiddles are all 1. */
enum step { SPLIT, MERGE, SPLIT_MULTIPLY_MERGE, PLAIN_SPLIT, PLAIN_MERGE, STEP_COUNT };

/* Neighbouring blocks of one stage. */
struct blocks {
    struct point *points;
    const struct point *spectrum; /* at the same place; read by SPLIT_MULTIPLY_MERGE only */
    int64_t first, count;
    struct lookahead *lookahead;
};

struct prefetcher {
    const char *next;
    int64_t second, step; /* the distance to the second array, and from one butterfly to the next */
};

/* Takes as much of the first row as this many butterflies can fetch. */
SHARED_INLINE struct prefetcher start_prefetching(const struct blocks *blocks, int64_t butterflies) {
    struct lookahead *ahead = blocks->lookahead;
    if (!ahead || ahead->rows <= 0)
        return (struct prefetcher){(const char *)blocks, 0, 0};
    struct prefetcher prefetcher = {ahead->starts[0] + ahead->done_bytes,
                                    (intptr_t)ahead->starts[1] - (intptr_t)ahead->starts[0], CACHE_LINE};
    int64_t left = ahead->row_bytes - ahead->done_bytes;
    if (left > (butterflies + 1) * CACHE_LINE) {
        ahead->done_bytes += butterflies * CACHE_LINE;
        return prefetcher;
    }
    prefetcher.step = (left + butterflies / 2) / butterflies;
    ahead->starts[0] += ahead->strides[0];
    ahead->starts[1] += ahead->strides[1];
    ahead->done_bytes = 0;
    ahead->rows--;
    return prefetcher;
}

SHARED_INLINE void prefetch(struct prefetcher *prefetcher) {
    __builtin_prefetch(prefetcher->next);
    __builtin_prefetch(prefetcher->next + prefetcher->second);
    prefetcher->next += prefetcher->step;
}

SHARED_INLINE struct ports ports_for(struct point *at, int64_t span, const real *twiddles, enum step step) {
    return (struct ports){at,           at, span, span, twiddles, step == SPLIT, step == MERGE || step == PLAIN_MERGE,
                          step == MERGE};
}

SHARED_INLINE void split_multiply_merge(struct point *at, const real *twiddles, const struct point *spectrum,
                                        int radix) {
    struct point bins[MAX_BUTTERFLY];
    struct ports split = ports_for(at, 1, twiddles, SPLIT);
    struct ports merge = ports_for(at, 1, twiddles, MERGE);
    merge.from = split.to = bins;
    butterfly(split, radix);
    UNROLLED for (int i = 0; i < radix; i++) put(bins + i, times_conjugate(get(bins + i), get(spectrum + i)));
    butterfly(merge, radix);
}

SHARED_INLINE void run_blocks(const struct fft_stage *stage, const struct blocks *blocks, int radix, enum step step) {
    const int64_t span = step == SPLIT_MULTIPLY_MERGE ? 1 : stage->span;
    const real *twiddles = (const real *)stage->twiddles + blocks->first * 2 * (radix - 1);
    const struct point *spectrum = blocks->spectrum;
    struct point *at = blocks->points;
    struct point *end = at + blocks->count * radix * span;
    struct prefetcher prefetcher = start_prefetching(blocks, blocks->count * span);
    /* The last stage nearly always has a radix of 4 or 8, and gains from knowing its span. */
    if (span == 1 && (step == SPLIT_MULTIPLY_MERGE || (step < PLAIN_SPLIT && (radix == 4 || radix == 8)))) {
        for (; at < end; at += radix, spectrum += radix, twiddles += 2 * (radix - 1)) {
            prefetch(&prefetcher);
            if (step == SPLIT_MULTIPLY_MERGE)
                split_multiply_merge(at, twiddles, spectrum, radix);
            else
                butterfly(ports_for(at, 1, twiddles, step), radix);
        }
        return;
    }
    for (; at < end; at += (radix - 1) * span, twiddles += 2 * (radix - 1)) {
        /* A copy that stores cannot change may stay in registers, if there are enough. */
        real held[2 * MAX_HELD_RADIX];
        UNROLLED for (int i = 0; i < 2 * (min64(radix, MAX_HELD_RADIX) - 1); i++) held[i] = twiddles[i];
        for (struct point *block_end = at + span; at < block_end; at++) {
            prefetch(&prefetcher);
            butterfly(ports_for(at, span, radix <= MAX_HELD_RADIX ? held : twiddles, step), radix);
        }
    }
}

typedef void stage_loop(const struct fft_stage *stage, const struct blocks *blocks);

#define STEPS(X, radix) X(radix, SPLIT) X(radix, MERGE) X(radix, PLAIN_SPLIT) X(radix, PLAIN_MERGE)
#define LAST_STEPS(X, radix) STEPS(X, radix) X(radix, SPLIT_MULTIPLY_MERGE)
#define FOR_EACH_LOOP(X) LAST_STEPS(X, 2) STEPS(X, 3) LAST_STEPS(X, 4) STEPS(X, 5) STEPS(X, 6) LAST_STEPS(X, 8)

#define DEFINE_LOOP(radix, step)                                                                                       \
    static void step##_##radix(const struct fft_stage *stage, const struct blocks *blocks) {                           \
        run_blocks(stage, blocks, radix, step);                                                                        \
    }
FOR_EACH_LOOP(DEFINE_LOOP)

#define LIST_LOOP(radix, step) [radix][step] = step##_##radix,
static stage_loop *const stage_loops[][STEP_COUNT] = {FOR_EACH_LOOP(LIST_LOOP)};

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
    const struct ports ports = ports_for(at, stage->span, twiddles, step);
    const int64_t terms = radix / 2;
    struct point folded[MAX_RADIX - 1];
    struct point first = get(at);
    struct point total = first;
    for (int64_t i = 1; i <= terms; i++) {
        struct point a = fetch(ports, i);
        struct point b = fetch(ports, radix - i);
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
            deliver(ports, radix, bin, add_turned(even[i], odd[i]));
            deliver(ports, radix, radix - bin, subtract_turned(even[i], odd[i]));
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
    else if (stage->first_is_plain && blocks->first + blocks->count == 1 && step != SPLIT_MULTIPLY_MERGE)
        stage_loops[stage->radix][step == SPLIT ? PLAIN_SPLIT : PLAIN_MERGE](stage, blocks);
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
                              blocks->first * stage->radix + child, at_once, blocks->lookahead};
        descend(stage + 1, &part, step);
    }
    if (step != SPLIT)
        run_stage(stage, blocks, MERGE);
}

static void forward(const struct fft *fft, void *strip, struct lookahead *lookahead) {
    if (fft->stage_count > 0)
        descend(fft->stages, &(struct blocks){strip, strip, 0, 1, lookahead}, SPLIT);
}

static void inverse(const struct fft *fft, void *strip, struct lookahead *lookahead) {
    if (fft->stage_count > 0)
        descend(fft->stages, &(struct blocks){strip, strip, 0, 1, lookahead}, MERGE);
}

/* The length is even, so its last stage has a radix of 2, 4 or 8. */
static void correlate(const struct fft *fft, void *strip, const void *spectrum, struct lookahead *lookahead) {
    descend(fft->stages, &(struct blocks){strip, spectrum, 0, 1, lookahead}, SPLIT_MULTIPLY_MERGE);
}

const struct fft_loops OF_VARIANT(fft_loops) = {forward, inverse, correlate};
