/* The direct sum, two rows of a band at a time. To stay accurate, the kernel is cut into patches of a few taps, and
 * only a few patches are added up before their sum goes into an F64 total. */
#include "cpu/convolve/rows.h"
#include <math.h>

#include <string.h>

enum { TAPS_PER_PATCH = 28, TALLEST_PATCH = 7, PATCHES_PER_SUM = 4 };
enum { WIDEST_BAND_BYTES = 16 << 10, NARROWEST_BAND_BYTES = 2 << 10, RING_BYTES = 160 << 10 };

/* Offsets in a worker's share. */
struct layout {
    int64_t row_bytes; /* of a source row, padded to what the vectors read */
    int64_t pointers, ring, taps, sums, totals, total;
};

struct direct {
    const struct correlation *problem;
    const struct vector_loops *loops;
    struct proposal piece;
    struct layout layout;
    struct workspace workspace;
};

/* One band on one worker. */
struct walk {
    struct band band;
    const struct layout *layout;
    char *memory;
    int64_t count; /* of reals in a row of sums */
    int64_t patch_rows, patch_cols;
};

static int64_t padded_count(const struct vector_loops *loops, int64_t reals) {
    return round_up(reals, PATCH_VECTORS * loops->lanes);
}

static int64_t even_part(int64_t total, int64_t largest) {
    return ceil_div(total, ceil_div(total, largest));
}

static struct layout lay_out(const struct correlation *problem, const struct vector_loops *loops,
                             const struct proposal *piece) {
    int64_t count = padded_count(loops, piece->cols * piece->channels);
    int64_t rows = kernel_rows(problem) + 1;
    struct layout layout = {0};
    layout.row_bytes =
        (ceil_div((count + (kernel_cols(problem) - 1) * piece->channels) * loops->real_bytes, CACHE_LINE) | 1) *
        CACHE_LINE;
    layout.pointers = reserve(&layout.total, rows * (int64_t)sizeof(char *));
    layout.ring = reserve(&layout.total, rows * layout.row_bytes);
    layout.taps = reserve(&layout.total, kernel_rows(problem) * kernel_cols(problem) * loops->real_bytes);
    layout.sums = reserve(&layout.total, 2 * count * loops->real_bytes);
    layout.totals = reserve(&layout.total, 2 * count * (int64_t)sizeof(double));
    return layout;
}

/* The vectors cover whole blocks, so a band that ends within one must work on copies. */
static bool fills_blocks(const struct walk *walk) {
    return walk->count == walk->band.cols * walk->band.channels;
}

static const char *fetch_row(const struct walk *walk, int64_t row) {
    const struct band *band = &walk->band;
    char *reals = fills_blocks(walk) ? source_rows_in_place(band, row, 1) : NULL;
    if (reals)
        return reals;
    reals = walk->memory + walk->layout->ring + row % (kernel_rows(band->problem) + 1) * walk->layout->row_bytes;
    int64_t padding = walk->count - band->cols * band->channels;
    memset(reals + band_source_reals(band) * band->loops->real_bytes, 0, (size_t)(padding * band->loops->real_bytes));
    read_source_row(band, row, reals);
    return reals;
}

static void add_sums_to_totals(const struct walk *walk, char *const sums[2], double *totals, bool is_first) {
    if (is_first)
        memset(totals, 0, 2 * (size_t)walk->count * sizeof *totals);
    for (int i = 0; i < 2; i++)
        walk->band.loops->samples->add_to_totals(sums[i], totals + i * walk->count, walk->count);
}

static void sum_two_rows(const struct walk *walk, const char *const *rows, char *const sums[2],
                         const struct lookahead *next) {
    const struct vector_loops *loops = walk->band.loops;
    int64_t tap_rows = kernel_rows(walk->band.problem);
    int64_t tap_cols = kernel_cols(walk->band.problem);
    double *totals = (double *)(walk->memory + walk->layout->totals);
    struct patch patch = {.tap_pitch = tap_cols,
                          .spacing = walk->band.channels,
                          .sums = {sums[0], sums[1]},
                          .count = walk->count,
                          .ahead = {next->starts[0], next->starts[0] + (next->rows > 1 ? next->strides[0] : 0)},
                          .ahead_stride = walk->band.problem->src.stride[AXIS_COL] / walk->band.channels};
    int64_t done = 0;
    for (int64_t row = 0; row < tap_rows; row += walk->patch_rows)
        for (int64_t col = 0; col < tap_cols; col += walk->patch_cols, done++) {
            patch.adds = done % PATCHES_PER_SUM != 0;
            if (!patch.adds && done > 0)
                add_sums_to_totals(walk, sums, totals, done == PATCHES_PER_SUM);
            patch.rows = rows + row;
            patch.offset = col * patch.spacing;
            patch.taps = walk->memory + walk->layout->taps + (row * tap_cols + col) * loops->real_bytes;
            patch.tap_rows = min64(walk->patch_rows, tap_rows - row);
            patch.tap_cols = min64(walk->patch_cols, tap_cols - col);
            loops->samples->sum_patch(&patch);
            patch.ahead_stride = 0;
        }
    if (done <= PATCHES_PER_SUM)
        return;
    add_sums_to_totals(walk, sums, totals, false);
    for (int i = 0; i < 2; i++)
        loops->samples->read((struct samples){(char *)(totals + i * walk->count), sizeof *totals, IMDFT_F64}, sums[i],
                             1, walk->count);
}

static void make_rows(const struct walk *walk, const char *const *rows, int64_t row, int64_t count) {
    char *in_place[2];
    char *sums[2];
    for (int i = 0; i < 2; i++) {
        in_place[i] = i < count && fills_blocks(walk) ? result_row_in_place(&walk->band, row + i) : NULL;
        sums[i] = in_place[i] ? in_place[i]
                              : walk->memory + walk->layout->sums + i * walk->count * walk->band.loops->real_bytes;
    }
    struct lookahead next = look_ahead(&walk->band, row + kernel_rows(walk->band.problem) + 1, row, 2);
    sum_two_rows(walk, rows, sums, &next);
    for (int i = 0; i < count; i++)
        if (!in_place[i])
            write_result_row(&walk->band, row + i, sums[i]);
}

static void walk_down(const struct walk *walk, int64_t first, int64_t end) {
    int64_t tap_rows = kernel_rows(walk->band.problem);
    const char **rows = (const char **)(walk->memory + walk->layout->pointers);
    for (int64_t i = 0; i < tap_rows - 1; i++)
        rows[i] = fetch_row(walk, first + i);
    for (int64_t row = first; row < end; row += 2) {
        int64_t count = min64(2, end - row);
        rows[tap_rows - 1] = fetch_row(walk, row + tap_rows - 1);
        rows[tap_rows] = count == 2 ? fetch_row(walk, row + tap_rows) : rows[tap_rows - 1];
        make_rows(walk, rows, row, count);
        memmove(rows, rows + 2, (size_t)(tap_rows - 1) * sizeof *rows);
    }
}

static void run_item(const void *task, int64_t item, int worker) {
    const struct direct *direct = task;
    const struct correlation *problem = direct->problem;
    const struct proposal *piece = &direct->piece;
    int64_t pieces_down = ceil_div(problem->dst.size[AXIS_ROW], piece->rows);
    struct walk walk = {
        .band = band_at(problem, direct->loops, piece->cols, piece->channels, item / pieces_down),
        .layout = &direct->layout,
        .memory = workspace_share(&direct->workspace, worker),
        .patch_cols = even_part(kernel_cols(problem), TAPS_PER_PATCH / min64(kernel_rows(problem), TALLEST_PATCH))};
    walk.count = padded_count(direct->loops, walk.band.cols * piece->channels);
    walk.patch_rows = even_part(kernel_rows(problem), TAPS_PER_PATCH / walk.patch_cols);
    for (int64_t row = 0; row < kernel_rows(problem); row++)
        read_kernel_row(&walk.band, row,
                        walk.memory + walk.layout->taps + row * kernel_cols(problem) * direct->loops->real_bytes);
    int64_t first = item % pieces_down * piece->rows;
    walk_down(&walk, first, min64(first + piece->rows, problem->dst.size[AXIS_ROW]));
}

static double estimate_cycles(const struct correlation *problem, const struct vector_loops *loops,
                              const struct proposal *piece) {
    double taps = (double)(kernel_rows(problem) * kernel_cols(problem));
    double vectors = (double)padded_count(loops, piece->cols * piece->channels) / (double)loops->lanes;
    double per_vector = 4 + 0.58 * taps;
    if (piece->channels < problem->dst.size[AXIS_CHANNEL])
        per_vector += 4 * (double)loops->lanes;
    double rows =
        (double)count_bands(problem, piece->cols, piece->channels) * (double)round_up(problem->dst.size[AXIS_ROW], 2);
    return rows * (vectors * per_vector + 150 + taps / 2);
}

static struct proposal propose_direct(const imdft_ctx *ctx, const struct correlation *problem) {
    const struct vector_loops *loops = loops_for(ctx, problem->precision);
    const int64_t *size = problem->dst.size;
    struct proposal piece = {.rows = round_up(even_part(size[AXIS_ROW], 64 + 4 * kernel_rows(problem)), 2),
                             .channels = problem->kernel.size[AXIS_CHANNEL] == 1 ? size[AXIS_CHANNEL] : 1};
    int64_t block = PATCH_VECTORS * loops->lanes;
    int64_t band_bytes = max64(NARROWEST_BAND_BYTES, min64(RING_BYTES / (kernel_rows(problem) + 1), WIDEST_BAND_BYTES));
    int64_t cols = even_part(size[AXIS_COL], max64(1, band_bytes / loops->real_bytes / piece.channels));
    piece.cols = min64(round_up(cols, block), size[AXIS_COL]);
    while ((size_t)round_up(lay_out(problem, loops, &piece).total, STORE_GRAIN) > store_room(ctx)) {
        if (piece.cols > block)
            piece.cols = round_up(piece.cols / 2, block);
        else if (piece.channels > 1)
            piece.channels = 1;
        else
            return (struct proposal){.cycles = INFINITY};
    }
    piece.cycles = estimate_cycles(problem, loops, &piece);
    return piece;
}

static imdft_status run_direct(imdft_ctx *ctx, const struct correlation *problem, const struct proposal *piece) {
    struct direct direct = {.problem = problem, .loops = loops_for(ctx, problem->precision), .piece = *piece};
    direct.layout = lay_out(problem, direct.loops, piece);
    struct pool_job job = {.run = run_item, .task = &direct, .progress_to = 1};
    job.items = count_bands(problem, piece->cols, piece->channels) * ceil_div(problem->dst.size[AXIS_ROW], piece->rows);
    job.workers = pool_workers_for(ctx, piece->cycles, job.items);
    TRY(workspace_take(ctx, direct.layout.total, &job.workers, &direct.workspace));
    context_name_algorithm(ctx, "direct");
    pool_run(ctx, &job);
    return IMDFT_OK;
}

const struct algorithm direct_algorithm = {"direct", IMDFT_METHOD_DIRECT, propose_direct, run_direct};
