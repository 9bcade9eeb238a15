#include "cpu/transform/line_plan.h"
#include <string.h>

/* Offsets in the plan's block. */
struct layout {
    int64_t fft_length, fft_tables, chirp, chirp_spectrum, mirrored_slots, real_twiddles, signal_slots[2],
        spectrum_slots[2], total;
};

static double bluestein_cost(int64_t points, int64_t padded) {
    return (2 * fft_cost(padded) + 3) * (double)padded / (double)points + 4;
}

/* The length itself, or the one that Bluestein's algorithm pads it to. */
static int64_t choose_fft_length(int64_t points) {
    int64_t padded = fft_fast_length(2 * points - 1);
    return fft_cost(points) <= bluestein_cost(points, padded) ? points : padded;
}

static struct layout lay_out(const struct line_plan *plan) {
    struct layout layout = {.fft_length = choose_fft_length(plan->points)};
    int64_t number_bytes = 2 * plan->loops->real_bytes;
    reserve(&layout.total, sizeof *plan);
    layout.fft_tables = reserve(&layout.total, fft_table_bytes(layout.fft_length, plan->loops->precision));
    if (layout.fft_length != plan->points) {
        layout.chirp = reserve(&layout.total, plan->points * number_bytes);
        layout.chirp_spectrum = reserve(&layout.total, layout.fft_length * number_bytes);
    }
    if (plan->is_real)
        layout.mirrored_slots = reserve(&layout.total, (plan->points / 2 + 1) * (int64_t)sizeof(struct mirrored_slots));
    if (plan->is_real && plan->lines_per_lane == 1)
        layout.real_twiddles = reserve(&layout.total, (plan->points / 2 + 1) * number_bytes);
    for (int line = 0; line < plan->lines_per_lane; line++) {
        layout.signal_slots[line] = reserve(&layout.total, 2 * plan->points * (int64_t)sizeof(int32_t));
        layout.spectrum_slots[line] = reserve(&layout.total, 2 * (plan->points + 1) * (int64_t)sizeof(int32_t));
    }
    return layout;
}

/* The second line of a pair keeps its bins where their mirrors were. */
static void fill_slots(struct line_plan *plan, int line, int32_t *signal, int32_t *spectrum) {
    for (int64_t i = 0; i < 2 * plan->points / plan->lines_per_lane; i++)
        signal[i] = (int32_t)((i * plan->lines_per_lane + line) * plan->loops->vector_bytes);
    for (int64_t i = 0; i <= plan->points; i++) {
        int64_t bin = line == 0 ? i : plan->points - i;
        int64_t position = plan->chirp || bin == plan->points ? bin : fft_position(&plan->fft, bin);
        spectrum[2 * i] = (int32_t)(position * plan->loops->point_bytes);
        spectrum[2 * i + 1] = (int32_t)(spectrum[2 * i] + plan->loops->vector_bytes);
    }
    plan->signal_slots[line] = signal;
    plan->spectrum_slots[line] = spectrum;
}

/* In the order in which the bins lie, so that both they and their mirrors are met one after another. */
static void fill_packing(struct line_plan *plan, struct mirrored_slots *bins, char *twiddles) {
    const int32_t *slots = plan->spectrum_slots[0];
    plan->packing = (struct packing){plan->points, bins, twiddles};
    for (int64_t position = 0, count = 0; position < plan->points; position++) {
        int64_t bin = plan->chirp ? position : fft_bin_at(&plan->fft, position);
        if (2 * bin > plan->points)
            continue;
        if (twiddles)
            put_root(twiddles, plan->loops->precision, count, unit_root(bin, 2 * plan->points));
        bins[count++] = (struct mirrored_slots){slots[2 * bin], slots[2 * (plan->points - bin)]};
    }
}

/* The spectrum is made in the first lane of `strip`, and keeps the transform's own order. */
static void fill_chirps(struct line_plan *plan, char *chirp, char *spectrum, char *strip) {
    const struct vector_loops *loops = plan->loops;
    int64_t padded = plan->fft.length;
    memset(spectrum, 0, (size_t)(2 * padded * loops->real_bytes));
    for (int64_t i = 0; i < plan->points; i++) {
        struct root root = chirp_root(i, plan->points);
        put_root(chirp, loops->precision, i, root);
        root = (struct root){root.re / (double)padded, -root.im / (double)padded};
        put_root(spectrum, loops->precision, i, root);
        put_root(spectrum, loops->precision, (padded - i) % padded, root);
    }
    memset(strip, 0, (size_t)plan->strip_bytes);
    struct samples first_lane = {strip, loops->vector_bytes, loops->precision};
    loops->samples->write(spectrum, 1, first_lane, 2 * padded);
    loops->fft->forward(&plan->fft, strip, NULL);
    loops->samples->read(first_lane, spectrum, 1, 2 * padded);
    plan->chirp = chirp;
    plan->chirp_spectrum = spectrum;
}

static imdft_status fill_plan(imdft_ctx *ctx, struct line_plan *plan, const struct layout *layout) {
    char *block = (char *)plan;
    imdft_type precision = plan->loops->precision;
    fft_init(&plan->fft, layout->fft_length, false, precision, block + layout->fft_tables);
    /* An odd count of points keeps the strips of a panel in different cache sets. */
    plan->strip_bytes = ((layout->fft_length + 1) | 1) * plan->loops->point_bytes;
    double cost = layout->chirp ? bluestein_cost(plan->points, layout->fft_length) : fft_cost(plan->points);
    plan->cycles = (cost + 8) * (double)plan->points;
    if (layout->chirp) {
        int mark = scratch_mark(ctx);
        void *strip = NULL;
        TRY(scratch_take(ctx, (size_t)plan->strip_bytes, &strip));
        fill_chirps(plan, block + layout->chirp, block + layout->chirp_spectrum, strip);
        scratch_unwind(ctx, mark);
    }
    for (int line = 0; line < plan->lines_per_lane; line++)
        fill_slots(plan, line, (int32_t *)(block + layout->signal_slots[line]),
                   (int32_t *)(block + layout->spectrum_slots[line]));
    if (plan->is_real)
        fill_packing(plan, (struct mirrored_slots *)(block + layout->mirrored_slots),
                     layout->real_twiddles ? block + layout->real_twiddles : NULL);
    return IMDFT_OK;
}

imdft_status line_plan_find(imdft_ctx *ctx, const struct vector_loops *loops, int64_t length, bool is_real,
                            const struct line_plan **plan) {
    const struct cache_key key = {.kind = loops->points, .words = {length, is_real}};
    *plan = cache_find(ctx, &key);
    if (*plan)
        return IMDFT_OK;

    bool is_paired = is_real && length % 2 == 1;
    struct line_plan start = {.loops = loops,
                              .points = is_real && !is_paired ? length / 2 : length,
                              .is_real = is_real,
                              .lines_per_lane = is_paired ? 2 : 1};
    struct layout layout = lay_out(&start);
    void *block = NULL;
    bool is_new = false;
    TRY(cache_memory(ctx, &key, (size_t)layout.total, &block, &is_new));
    *plan = memcpy(block, &start, sizeof start);
    imdft_status status = fill_plan(ctx, block, &layout);
    if (status != IMDFT_OK)
        cache_remove(ctx, &key);
    return status;
}

/* The chirp is even, so conjugating it and its spectrum gives the inverse. */
static void run_bluestein(const struct line_plan *plan, char *strip, bool inverse, struct lookahead *lookahead) {
    const struct vector_loops *loops = plan->loops;
    loops->points->multiply(strip, plan->chirp, plan->points, inverse);
    memset(strip + plan->points * loops->point_bytes, 0,
           (size_t)((plan->fft.length - plan->points) * loops->point_bytes));
    loops->fft->forward(&plan->fft, strip, lookahead);
    loops->points->multiply(strip, plan->chirp_spectrum, plan->fft.length, inverse);
    loops->fft->inverse(&plan->fft, strip, lookahead);
    loops->points->multiply(strip, plan->chirp, plan->points, inverse);
}

void line_plan_forward(const struct line_plan *plan, char *strip, struct lookahead *lookahead) {
    if (plan->chirp)
        run_bluestein(plan, strip, false, lookahead);
    else
        plan->loops->fft->forward(&plan->fft, strip, lookahead);
    if (plan->is_real)
        plan->loops->points->untangle(&plan->packing, strip);
}

void line_plan_inverse(const struct line_plan *plan, char *strip, struct lookahead *lookahead) {
    if (plan->is_real)
        plan->loops->points->tangle(&plan->packing, strip);
    if (plan->chirp)
        run_bluestein(plan, strip, true, lookahead);
    else
        plan->loops->fft->inverse(&plan->fft, strip, lookahead);
}
