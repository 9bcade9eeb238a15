/* Long lines, one at a time. A line of rows x cols points is read as a matrix: its columns are transformed, then
 * its rows with a twist, and the result is read off transposed. Lines here are grids that run along AXIS_COL. */
#include "core/elements.h"
#include "core/rules/rules.h"
#include "cpu/transform/pass.h"

enum { BINS_PER_ITEM = 1 << 13 };

static struct grid line_over(void *data, int64_t length, int64_t stride, imdft_type type) {
    return (struct grid){data, {1, 1, length, 1}, {0, 0, stride, 0}, type};
}

static int64_t length_of(const struct grid *line) {
    return line->size[AXIS_COL];
}

static bool is_dense(const struct grid *line) {
    return line->stride[AXIS_COL] == type_bytes(line->type);
}

static imdft_status take_line(imdft_ctx *ctx, int64_t length, imdft_type type, struct grid *line) {
    return scratch_take_grid(ctx, (int64_t[AXIS_COUNT]){1, 1, length, 1}, type, line);
}

/* Replaces `line` by a dense copy in scratch, padded with zeros. */
static imdft_status stage_line(imdft_ctx *ctx, struct grid *line, int64_t length, imdft_type type) {
    struct grid original = *line;
    TRY(take_line(ctx, length, type, line));
    return elements_zero_pad(ctx, &original, line);
}

/* A dense real line of even length, as complex numbers. */
static struct grid as_pairs(const struct grid *line) {
    imdft_type type = complex_type_for(line->type);
    return line_over(line->data, length_of(line) / 2, type_bytes(type), type);
}

static struct grid as_matrix(const struct grid *line, int64_t rows, int64_t cols, int64_t row_step, int64_t col_step) {
    int64_t stride = line->stride[AXIS_COL];
    return (struct grid){line->data, {1, rows, cols, 1}, {0, row_step * stride, col_step * stride, 0}, line->type};
}

/* The largest divisor up to the square root. */
static int64_t choose_rows(int64_t length) {
    int64_t rows = (int64_t)sqrt((double)length);
    while (length % rows != 0)
        rows--;
    return rows;
}

/* Of full lines, which may be the same. */
static imdft_status run_as_matrix(imdft_ctx *ctx, bool forward, struct grid src, struct grid dst, double scale) {
    int64_t rows = choose_rows(length_of(&dst));
    int64_t cols = length_of(&dst) / rows;
    int64_t per_cache_line = CACHE_LINE / type_bytes(dst.type);
    int64_t pitch = (ceil_div(cols, per_cache_line) | 1) * per_cache_line;
    struct root_table twist;
    struct grid middle;
    int mark = scratch_mark(ctx);
    TRY(root_table_find(ctx, rows * cols, &twist));
    TRY(take_line(ctx, rows * pitch, dst.type, &middle));
    middle = as_matrix(&middle, rows, cols, pitch, 1);
    struct grid signal = as_matrix(forward ? &src : &dst, rows, cols, cols, 1);
    struct grid spectrum = as_matrix(forward ? &dst : &src, rows, cols, 1, rows);
    const struct pass passes[2][2] = {
        {{IMDFT_C2C_INVERSE, AXIS_COL, cols, spectrum, middle, 1, &twist, NULL},
         {IMDFT_C2C_INVERSE, AXIS_ROW, rows, middle, signal, scale, NULL, NULL}},
        {{IMDFT_C2C_FORWARD, AXIS_ROW, rows, signal, middle, 1, NULL, NULL},
         {IMDFT_C2C_FORWARD, AXIS_COL, cols, middle, spectrum, scale, &twist, NULL}},
    };
    TRY(run_pass_in_strips(ctx, &passes[forward][0]));
    TRY(run_pass_in_strips(ctx, &passes[forward][1]));
    scratch_unwind(ctx, mark);
    return IMDFT_OK;
}

static imdft_status multiply(imdft_ctx *ctx, struct grid a, struct grid b, bool conjugate, struct grid dst,
                             double scale) {
    return elements_run(ctx, (struct element_job){.rule = RULE_product,
                                                  .dst = dst,
                                                  .in = {a, b},
                                                  .with.product = {.scale = scale, .conjugate = conjugate}});
}

static imdft_status fill_chirps(imdft_ctx *ctx, const struct grid *chirp, const struct grid *spectrum) {
    imdft_type precision = real_type_for(chirp->type);
    int64_t padded = length_of(spectrum);
    TRY(elements_fill(ctx, *spectrum, 0));
    for (int64_t i = 0; i < length_of(chirp); i++) {
        struct root root = chirp_root(i, length_of(chirp));
        put_root(chirp->data, precision, i, root);
        root.im = -root.im;
        put_root(spectrum->data, precision, i, root);
        put_root(spectrum->data, precision, (padded - i) % padded, root);
    }
    return run_as_matrix(ctx, true, *spectrum, *spectrum, 1 / (double)padded);
}

static imdft_status find_chirps(imdft_ctx *ctx, const struct grid *line, struct grid *chirp, struct grid *spectrum) {
    int64_t length = length_of(line);
    int64_t padded = fft_fast_length(2 * length - 1);
    int64_t bytes = type_bytes(line->type);
    const struct cache_key key = {.kind = loops_for(ctx, line->type)->fft, .words = {length}};
    void *block = NULL;
    bool is_new = false;
    TRY(cache_memory(ctx, &key, (size_t)((padded + length) * bytes), &block, &is_new));
    *spectrum = line_over(block, padded, bytes, line->type);
    *chirp = line_over((char *)block + padded * bytes, length, bytes, line->type);
    imdft_status status = is_new ? fill_chirps(ctx, chirp, spectrum) : IMDFT_OK;
    if (status != IMDFT_OK)
        cache_remove(ctx, &key);
    return status;
}

static imdft_status run_bluestein(imdft_ctx *ctx, bool forward, struct grid src, struct grid dst, double scale) {
    struct grid chirp;
    struct grid spectrum;
    struct grid work;
    TRY(find_chirps(ctx, &dst, &chirp, &spectrum));
    TRY(take_line(ctx, length_of(&spectrum), dst.type, &work));
    struct grid head = grid_slice(work, AXIS_COL, 0, length_of(&dst));
    struct grid tail = grid_slice(work, AXIS_COL, length_of(&dst), length_of(&work) - length_of(&dst));
    TRY(multiply(ctx, src, chirp, !forward, head, 1));
    TRY(elements_fill(ctx, tail, 0));
    TRY(run_as_matrix(ctx, true, work, work, 1));
    TRY(multiply(ctx, work, spectrum, !forward, work, 1));
    TRY(run_as_matrix(ctx, false, work, work, 1));
    return multiply(ctx, head, chirp, !forward, dst, scale);
}

static imdft_status run_complex(imdft_ctx *ctx, bool forward, struct grid src, struct grid dst, double scale) {
    if (length_of(&src) < length_of(&dst) || src.type != dst.type)
        TRY(stage_line(ctx, &src, length_of(&dst), dst.type));
    bool folds_well = choose_rows(length_of(&dst)) >= MAX_LANES;
    return (folds_well ? run_as_matrix : run_bluestein)(ctx, forward, src, dst, scale);
}

/* Between the spectrum of a real line and that of its pairs, which has `half` bins. As in the point loops, bins
 * come out doubled. */
struct tangling {
    struct grid src, dst;
    int64_t half;
    bool forward;
    struct root_table roots;
};

SHARED_INLINE void tangle_bins(const struct tangling *shared, int64_t item, imdft_type type) {
    const struct tangling job = *shared;
    int64_t end = min64((item + 1) * BINS_PER_ITEM, job.half / 2 + 1);
    for (int64_t bin = item * BINS_PER_ITEM; bin < end; bin++) {
        int64_t mirror = job.half - bin;
        struct number_f64 a = load_from_f64(job.src.data + bin * job.src.stride[AXIS_COL], type);
        struct number_f64 b =
            bin == 0 && job.forward ? a : load_from_f64(job.src.data + mirror * job.src.stride[AXIS_COL], type);
        if (bin == 0 && !job.forward)
            a.im = b.im = 0;
        struct root root = root_table_at(&job.roots, bin);
        root = (struct root){root.im, job.forward ? -root.re : root.re};
        struct root even = {a.re + b.re, a.im - b.im};
        struct root odd = root_product(root, (struct root){a.re - b.re, a.im + b.im});
        if (bin > 0 || job.forward)
            store_to_f64(job.dst.data + mirror * job.dst.stride[AXIS_COL], type,
                         make_f64(even.re - odd.re, odd.im - even.im));
        store_to_f64(job.dst.data + bin * job.dst.stride[AXIS_COL], type, make_f64(even.re + odd.re, even.im + odd.im));
    }
}

static void tangle_item(const void *task, int64_t item, int worker) {
    (void)worker;
    const struct tangling *job = task;
    if (job->dst.type == IMDFT_CF32)
        tangle_bins(job, item, IMDFT_CF32);
    else
        tangle_bins(job, item, IMDFT_CF64);
}

static imdft_status run_tangling(imdft_ctx *ctx, struct tangling tangling) {
    TRY(root_table_find(ctx, 2 * tangling.half, &tangling.roots));
    struct pool_job job = {
        .run = tangle_item, .task = &tangling, .items = ceil_div(tangling.half / 2 + 1, BINS_PER_ITEM)};
    job.workers = pool_workers_for(ctx, 5 * (double)tangling.half, job.items);
    pool_run(ctx, &job);
    return IMDFT_OK;
}

static imdft_status run_even_to_complex(imdft_ctx *ctx, int64_t length, struct grid src, struct grid dst,
                                        double scale) {
    if (length_of(&src) < length || !is_dense(&src))
        TRY(stage_line(ctx, &src, length, src.type));
    TRY(run_complex(ctx, true, as_pairs(&src), grid_slice(dst, AXIS_COL, 0, length / 2), scale / 2));
    return run_tangling(ctx, (struct tangling){.src = dst, .dst = dst, .half = length / 2, .forward = true});
}

static imdft_status run_even_to_real(imdft_ctx *ctx, struct grid src, struct grid dst, double scale) {
    struct grid work = dst;
    if (!is_dense(&dst))
        TRY(take_line(ctx, length_of(&dst), dst.type, &work));
    struct grid pairs = as_pairs(&work);
    TRY(run_tangling(ctx, (struct tangling){.src = src, .dst = pairs, .half = length_of(&pairs)}));
    TRY(run_complex(ctx, false, pairs, pairs, scale));
    return is_dense(&dst) ? IMDFT_OK : elements_convert(ctx, &work, &dst, 1);
}

static imdft_status run_odd_to_complex(imdft_ctx *ctx, int64_t length, struct grid src, struct grid dst, double scale) {
    TRY(stage_line(ctx, &src, length, dst.type));
    TRY(run_complex(ctx, true, src, src, 1));
    src = grid_slice(src, AXIS_COL, 0, length_of(&dst));
    return elements_convert(ctx, &src, &dst, scale);
}

/* The missing bins only double the real part of the others, so the first is halved instead. */
static imdft_status run_odd_to_real(imdft_ctx *ctx, struct grid src, struct grid dst, double scale) {
    TRY(stage_line(ctx, &src, length_of(&dst), src.type));
    store_to_f64(src.data, src.type, make_f64(load_from_f64(src.data, src.type).re / 2, 0));
    TRY(run_complex(ctx, false, src, src, 1));
    src.type = dst.type;
    return elements_convert(ctx, &src, &dst, 2 * scale);
}

static imdft_status run_line(imdft_ctx *ctx, const struct pass *pass, struct grid src, struct grid dst) {
    bool is_even = pass->length % 2 == 0;
    if (pass->kind == IMDFT_R2C)
        return (is_even ? run_even_to_complex : run_odd_to_complex)(ctx, pass->length, src, dst, pass->scale);
    if (pass->kind == IMDFT_C2R)
        return (is_even ? run_even_to_real : run_odd_to_real)(ctx, src, dst, pass->scale);
    return run_complex(ctx, is_forward(pass->kind), src, dst, pass->scale);
}

static struct grid line_of(const struct grid *grid, int along, int64_t index) {
    struct grid starts = grid_slice(*grid, along, 0, 1);
    return line_over(grid_at(&starts, place_of(&starts, index)), grid->size[along], grid->stride[along], grid->type);
}

imdft_status run_pass_folded(imdft_ctx *ctx, const struct pass *pass) {
    int mark = scratch_mark(ctx);
    for (int64_t i = 0; i < count_lines(pass); i++) {
        TRY(run_line(ctx, pass, line_of(&pass->src, pass->axis, i), line_of(&pass->dst, pass->axis, i)));
        scratch_unwind(ctx, mark);
    }
    return IMDFT_OK;
}
