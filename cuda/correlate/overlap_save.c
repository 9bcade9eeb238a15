#include "correlate/overlap_save.h"

#include "core/elements.h"
#include "core/store.h"
#include "state.h"
#include <limits.h>

static const char SPECTRA_KEY = 0;

/* Keeps a tile's indices within an int, and every size in bytes far within an int64_t. */
enum { LONGEST_TILE_SIDE = 1 << 30 };
static const double MOST_SPECTRA_BYTES = 0x1p50;

/* A larger work area is no faster. */
enum { WORK_BYTES = 128 << 20, MOST_CHANNELS_TOGETHER = 4 };

enum { SECTOR_BYTES = 32, SAMPLES_A_SECTOR = 8, SAMPLES_A_CACHE_LINE = 32 };

/* An even share, raised where it can be so that tiles start on whole cache lines or sectors. */
static int share_of(int64_t length, int64_t count, int64_t most, int64_t alignment) {
    int64_t share = ceil_div(length, count);
    while (round_up(share, alignment) > most)
        alignment /= 2;
    return (int)round_up(share, alignment);
}

bool cut_tiles(const struct grid *dst, int64_t most_rows, int64_t most_cols, int64_t channels, struct tiling *tiling) {
    if (most_rows < 1 || most_cols < 1)
        return false;
    int64_t down = ceil_div(dst->size[AXIS_ROW], most_rows), across = ceil_div(dst->size[AXIS_COL], most_cols);
    /* Stores that fill their sectors are worth one more tile in 25. */
    int64_t aligned_cols = most_cols / SAMPLES_A_SECTOR * SAMPLES_A_SECTOR;
    if (aligned_cols > 0 && ceil_div(dst->size[AXIS_COL], aligned_cols) <= across + across / 25) {
        most_cols = aligned_cols;
        across = ceil_div(dst->size[AXIS_COL], most_cols);
    }
    *tiling = (struct tiling){.result_rows = share_of(dst->size[AXIS_ROW], down, most_rows, 1),
                              .result_cols = share_of(dst->size[AXIS_COL], across, most_cols, SAMPLES_A_CACHE_LINE),
                              .channels = (int)channels,
                              .across = (int)across,
                              .down = (int)down,
                              .count = dst->size[AXIS_PLANE] * down * across * channels};
    return tiling->count <= INT_MAX;
}

int64_t tile_bytes(const struct correlation *problem, const struct tiling *tiling) {
    return (int64_t)tiling->rows * tiling->cols * type_bytes(problem->precision);
}

static int64_t spectrum_count(const struct correlation *problem) {
    return problem->kernel.size[AXIS_PLANE] * problem->kernel.size[AXIS_CHANNEL];
}

int64_t spectra_per_call(const struct correlation *problem) {
    return problem->kernel_id != 0 ? 0 : spectrum_count(problem);
}

/* The F32 kernels do not load F64, which no image in F32 work can be. */
static bool kernel_is_too_wide(const struct correlation *problem) {
    return problem->kernel.type == IMDFT_F64 && problem->precision == IMDFT_F32;
}

bool plan_fft_tiles(const struct contest *contest, int64_t rows, int64_t cols, struct choice *choice) {
    const struct correlation *problem = contest->problem;
    const int64_t *kernel = problem->kernel.size;
    if (rows > LONGEST_TILE_SIDE || cols > LONGEST_TILE_SIDE ||
        (double)rows * (double)cols * (double)spectrum_count(problem) > MOST_SPECTRA_BYTES ||
        !cut_tiles(&problem->dst, rows - kernel[AXIS_ROW] + 1, cols - kernel[AXIS_COL] + 1,
                   problem->dst.size[AXIS_CHANNEL], &choice->tiling))
        return false;
    choice->tiling.rows = (int)rows;
    choice->tiling.cols = (int)cols;
    int64_t narrowed = kernel_is_too_wide(problem) ? grid_count(&problem->kernel) * type_bytes(IMDFT_F32) : 0;
    choice->bytes =
        (size_t)(spectrum_count(problem) * tile_bytes(problem, &choice->tiling) + round_up(narrowed, STORE_GRAIN));
    return choice->bytes <= contest->room;
}

bool plan_work_area(const struct contest *contest, int copies, struct choice *choice) {
    int64_t bytes = tile_bytes(contest->problem, &choice->tiling), count = choice->tiling.count;
    int64_t fitting = (int64_t)((contest->room - choice->bytes) / (size_t)(bytes * copies));
    if (fitting == 0)
        return false;
    /* Interleaved channels share their cache lines, so they go together. */
    int64_t channels = choice->tiling.channels,
            group = channels <= min64(fitting, MOST_CHANNELS_TOGETHER) ? channels : 1;
    int64_t most = min64(max64(WORK_BYTES / bytes, group), fitting) / group * group;
    choice->tiles_at_once = round_up(ceil_div(count, ceil_div(count, most)), group);
    choice->bytes += (size_t)(choice->tiles_at_once * bytes * copies);
    return true;
}

/* Each plane and channel of the kernel is one tile, with zeros round it, which is transformed where it will stay. */
static imdft_status make_spectra(imdft_ctx *ctx, const struct choice *choice, struct tile_batch batch) {
    struct grid kernel = batch.problem.kernel, corners = kernel;
    if (kernel_is_too_wide(&batch.problem)) {
        TRY(scratch_take_grid(ctx, batch.problem.kernel.size, IMDFT_F32, &kernel));
        TRY(elements_convert(ctx, &batch.problem.kernel, &kernel, 1));
    }
    int64_t total = spectrum_count(&batch.problem), at_once = choice->tiles_at_once ? choice->tiles_at_once : total;
    corners.size[AXIS_ROW] = corners.size[AXIS_COL] = 1;
    batch.problem = (struct correlation){.src = kernel,
                                         .kernel = kernel,
                                         .dst = corners,
                                         .border = IMDFT_BORDER_CONSTANT,
                                         .precision = batch.problem.precision};
    (void)cut_tiles(&corners, 1, 1, kernel.size[AXIS_CHANNEL], &batch.tiling);
    batch.tiling.rows = choice->tiling.rows;
    batch.tiling.cols = choice->tiling.cols;
    batch.makes_spectra = true;
    for (batch.first = 0; batch.first < total; batch.first += at_once) {
        batch.count = min64(at_once, total - batch.first);
        batch.work = (char *)batch.spectra + batch.first * tile_bytes(&batch.problem, &batch.tiling);
        TRY(choice->algorithm->run(ctx, &batch));
    }
    return IMDFT_OK;
}

static imdft_status find_spectra(imdft_ctx *ctx, const struct choice *choice, struct tile_batch *batch) {
    const struct correlation *problem = &batch->problem;
    struct cache_key key = {
        &SPECTRA_KEY,
        problem->kernel_id,
        {(int64_t)(uintptr_t)choice->algorithm, choice->tiling.rows, choice->tiling.cols, problem->precision}};
    bool is_new;
    TRY(kernel_memory(ctx, &key, (size_t)(spectrum_count(problem) * tile_bytes(problem, &choice->tiling)),
                      &batch->spectra, &is_new));
    int mark = scratch_mark(ctx);
    imdft_status status = is_new ? make_spectra(ctx, choice, *batch) : IMDFT_OK;
    scratch_unwind(ctx, mark);
    if (status != IMDFT_OK)
        cache_remove(ctx, &key);
    return status;
}

/* Moves the seams of a view that starts within a sector onto sector edges, if the tiles have that much to spare. */
static int skew_for(const struct grid *dst, const struct tiling *tiling) {
    int64_t pixel = dst->stride[AXIS_COL], skew = (int64_t)((uintptr_t)dst->data % SECTOR_BYTES) / pixel;
    int64_t spare = (int64_t)tiling->across * tiling->result_cols - dst->size[AXIS_COL];
    return skew <= spare && skew < tiling->result_cols ? (int)skew : 0;
}

imdft_status run_tiles(imdft_ctx *ctx, const struct correlation *problem, const struct choice *choice) {
    struct tile_batch batch = {.problem = *problem, .tiling = choice->tiling};
    batch.tiling.skew = skew_for(&problem->dst, &choice->tiling);
    int64_t total = choice->tiling.count, at_once = choice->tiles_at_once ? choice->tiles_at_once : total;
    /* The work area comes first, so that its depth in the scratch is the same when the spectra are cached. */
    if (choice->tiles_at_once)
        TRY(scratch_take(ctx, (size_t)(at_once * tile_bytes(problem, &choice->tiling)), &batch.work));
    if (choice->algorithm->uses_fft)
        TRY(find_spectra(ctx, choice, &batch));
    for (; batch.first < total; batch.first += at_once) {
        batch.count = min64(at_once, total - batch.first);
        TRY(choice->algorithm->run(ctx, &batch));
    }
    return IMDFT_OK;
}
