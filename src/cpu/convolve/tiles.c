/* Correlation through FFT tiles: their size, the kernel's spectra, and their share among the threads. */
#include "cpu/convolve/tile.h"
#include <math.h>

enum { MAX_CHANNELS_TOGETHER = 4, MAX_SIDES = 24, LONGEST_SIDE = 1 << 22 };
enum { SPECTRA_BYTES = 256 << 20 }; /* a bank of kernels that needs more goes through in parts */

struct tiles {
    const struct correlation *problem;
    struct tile_shape shape;
    const struct tile_plan *plan;
    struct workspace workspace;
    int workers;
    double tile_cycles;
    char *spectra;
    int64_t tiles_down, tile_count;
    int64_t longest_run;
};

/* ---- Size ---- */

struct side {
    int64_t length;
    double cost; /* of the transform along it, for each point */
};

/* Sides that give one result or more, up to the first that covers `whole` or dwarfs the kernel. */
static int list_sides(int64_t unit, int64_t points_per_unit, int64_t overlap, int64_t whole, struct side *sides) {
    static const int eighths[] = {8, 9, 10, 12, 15};
    int count = 0;
    for (int64_t octave = 1; octave * unit <= LONGEST_SIDE; octave *= 2)
        for (size_t i = 0; i < COUNT_OF(eighths); i++) {
            int64_t units = octave * eighths[i] / 8;
            if (octave * eighths[i] % 8 != 0 || units * unit <= overlap)
                continue;
            sides[count++] = (struct side){units * unit, fft_cost(units * points_per_unit)};
            if (count == MAX_SIDES || units * unit >= min64(whole + overlap, 8 * overlap + 512))
                return count;
        }
    return count;
}

/* Cycles for each point beyond the arithmetic, for a strip that outgrows the first-level cache. */
static double strip_cost(const struct tile_shape *shape, int64_t points) {
    return fmin(fmax((double)(points * shape->loops->point_bytes) / 10e3 - 1, 0), 4);
}

/* The same for a tile and its spectrum that outgrow the later caches. */
static double tile_cost(const struct tile_shape *shape) {
    double bytes = (double)(shape->share_bytes + shape->spectrum_bytes);
    return 3 * fmax(log2(bytes / 200e3), 0) + fmin(bytes / 0.8e6, 30);
}

static double estimate_cycles(const struct correlation *problem, const struct tile_shape *shape, struct side down,
                              struct side across) {
    const struct vector_loops *loops = shape->loops;
    int64_t rows = problem->dst.size[AXIS_ROW];
    double tiles_down = (double)ceil_div(rows, shape->result_rows);
    double row_points = (double)(shape->cols * shape->channels) / 2;
    double transfer = 6 + strip_cost(shape, shape->cols / 2) +
                      (shape->channels < problem->dst.size[AXIS_CHANNEL] ? 4 * (double)loops->lanes : 0);
    double block = row_points * (across.cost + transfer) + 15 * (double)loops->lanes + 200;
    double blocks = (double)(2 * round_up(rows, loops->lanes) + kernel_rows(problem)) / (double)loops->lanes;
    double columns =
        row_points / (double)loops->lanes *
        ((double)shape->rows * (2 * down.cost + 7 + 2 * strip_cost(shape, shape->rows) + tile_cost(shape)) + 150);
    double bands = (double)count_bands(problem, shape->result_cols, shape->channels);
    /* A spectrum costs half a tile, and so, on average, does the last tile that one thread works on alone. */
    double extra_tiles = 0.5 * (double)count_signals(&problem->kernel) / (double)shape->channels + 0.5;
    double band = blocks * block + tiles_down * columns;
    return band * (bands + extra_tiles / tiles_down);
}

static int64_t plane_spectra_bytes(const struct correlation *problem, const struct tile_shape *shape) {
    return problem->kernel.size[AXIS_CHANNEL] * shape->spectrum_bytes;
}

static bool fits(const struct correlation *problem, const struct tile_shape *shape, size_t room) {
    int64_t bytes = round_up(shape->plan_bytes, STORE_GRAIN) + round_up(shape->share_bytes, STORE_GRAIN) +
                    round_up(plane_spectra_bytes(problem, shape), STORE_GRAIN);
    return (size_t)bytes <= room;
}

static struct proposal propose_for_channels(const imdft_ctx *ctx, const struct correlation *problem, int64_t channels) {
    const struct vector_loops *loops = loops_for(ctx, problem->precision);
    struct side downs[MAX_SIDES];
    struct side acrosses[MAX_SIDES];
    int down_count = list_sides(loops->lanes, loops->lanes, round_up(kernel_rows(problem) - 1, loops->lanes),
                                problem->dst.size[AXIS_ROW], downs);
    int across_count =
        list_sides(2 * loops->lanes, loops->lanes, kernel_cols(problem) - 1, problem->dst.size[AXIS_COL], acrosses);
    size_t room = store_room(ctx);
    struct proposal best = {.cycles = INFINITY};
    for (int i = 0; i < down_count; i++)
        for (int j = 0; j < across_count; j++) {
            struct tile_shape shape = tile_shape_for(problem, loops, downs[i].length, acrosses[j].length, channels);
            double cycles = estimate_cycles(problem, &shape, downs[i], acrosses[j]);
            if (cycles < best.cycles && fits(problem, &shape, room))
                best = (struct proposal){cycles, shape.rows, shape.cols, channels};
        }
    return best;
}

static struct proposal propose_tiles(const imdft_ctx *ctx, const struct correlation *problem) {
    int64_t channels = problem->dst.size[AXIS_CHANNEL];
    struct proposal together = {.cycles = INFINITY};
    if (channels > 1 && channels <= MAX_CHANNELS_TOGETHER)
        together = propose_for_channels(ctx, problem, channels);
    return isinf(together.cycles) ? propose_for_channels(ctx, problem, 1) : together;
}

/* ---- Work ---- */

static void make_spectrum(const void *task, int64_t signal, int worker) {
    const struct tiles *tiles = task;
    int64_t channels = tiles->problem->kernel.size[AXIS_CHANNEL];
    struct band band = {.problem = tiles->problem,
                        .loops = tiles->shape.loops,
                        .plane = signal / channels,
                        .channel = signal % channels};
    struct tile tile = {&tiles->shape, tiles->plan, band, workspace_share(&tiles->workspace, worker), NULL};
    tile_make_spectrum(&tile, tiles->spectra + signal * tiles->shape.spectrum_bytes);
}

/* A run of tiles shares row transforms, so items start long, and shrink to let the threads end together. */
static int64_t first_tile_of_item(const struct tiles *tiles, int64_t item) {
    int64_t first = 0;
    for (; item > 0 && first < tiles->tile_count; item--)
        first += max64(1, min64((tiles->tile_count - first) / (2 * (int64_t)tiles->workers), tiles->longest_run));
    return first;
}

static void run_tiles(const void *task, int64_t item, int worker) {
    const struct tiles *tiles = task;
    const struct tile_shape *shape = &tiles->shape;
    const int64_t *kernels = tiles->problem->kernel.size;
    struct lookahead lookahead = {0};
    struct tile tile = {.lookahead = &lookahead,
                        .shape = shape,
                        .plan = tiles->plan,
                        .memory = workspace_share(&tiles->workspace, worker)};
    int64_t plane_step = kernels[AXIS_PLANE] > 1 ? plane_spectra_bytes(tiles->problem, shape) : 0;
    int64_t channel_step = kernels[AXIS_CHANNEL] > 1 ? shape->spectrum_bytes : 0;
    int64_t end = first_tile_of_item(tiles, item + 1);
    for (int64_t next = first_tile_of_item(tiles, item); next < end;) {
        int64_t down = next % tiles->tiles_down;
        int64_t count = min64(end - next, tiles->tiles_down - down);
        tile.band =
            band_at(tiles->problem, shape->loops, shape->result_cols, shape->channels, next / tiles->tiles_down);
        /* Reading the whole width is quicker than zeroing a part. */
        tile.band.source_cols = min64(shape->cols, tiles->problem->dst.size[AXIS_COL] + kernel_cols(tiles->problem) -
                                                       1 - tile.band.first_col);
        const char *spectrum = tiles->spectra + tile.band.plane * plane_step + tile.band.channel * channel_step;
        tile_slide(&tile, spectrum, channel_step, down * shape->result_rows, count);
        next += count;
    }
}

static void run_planes(imdft_ctx *ctx, struct tiles *tiles, bool needs_spectra, double progress_from,
                       double progress_to) {
    const struct correlation *problem = tiles->problem;
    if (needs_spectra) {
        int64_t count = count_signals(&problem->kernel);
        int workers = pool_workers_for(ctx, tiles->tile_cycles / 2 * (double)count, min64(count, tiles->workers));
        pool_run(ctx, &(struct pool_job){.run = make_spectrum, .task = tiles, .items = count, .workers = workers});
    }
    tiles->tile_count = tiles->tiles_down * count_bands(problem, tiles->shape.result_cols, tiles->shape.channels);
    tiles->longest_run = max64(4, tiles->tile_count / (8 * (int64_t)tiles->workers));
    int64_t items = 1;
    while (first_tile_of_item(tiles, items) < tiles->tile_count)
        items++;
    pool_run(ctx, &(struct pool_job){run_tiles, tiles, items, tiles->workers, progress_from, progress_to});
}

/* How many of the kernel's planes can have their spectra held at once, beside one worker's share. */
static int64_t count_planes_at_once(const imdft_ctx *ctx, const struct tiles *tiles) {
    size_t room =
        (store_room(ctx) - (size_t)round_up(tiles->shape.share_bytes, STORE_GRAIN)) / STORE_GRAIN * STORE_GRAIN;
    int64_t planes =
        (room < SPECTRA_BYTES ? (int64_t)room : SPECTRA_BYTES) / plane_spectra_bytes(tiles->problem, &tiles->shape);
    return max64(1, min64(planes, tiles->problem->kernel.size[AXIS_PLANE]));
}

static void run_bank_in_parts(imdft_ctx *ctx, struct tiles tiles, int64_t at_once) {
    const struct correlation *whole = tiles.problem;
    int64_t planes = whole->dst.size[AXIS_PLANE];
    struct correlation part = *whole;
    tiles.problem = &part;
    for (int64_t first = 0; first < planes; first += at_once) {
        int64_t count = min64(at_once, planes - first);
        part = correlation_of_planes(whole, first, count);
        run_planes(ctx, &tiles, true, (double)first / (double)planes, (double)(first + count) / (double)planes);
    }
}

static imdft_status run_tiled(imdft_ctx *ctx, const struct correlation *problem, const struct proposal *piece) {
    const struct vector_loops *loops = loops_for(ctx, problem->precision);
    struct tiles tiles = {.problem = problem,
                          .shape = tile_shape_for(problem, loops, piece->rows, piece->cols, piece->channels)};
    TRY(tile_plan_find(ctx, &tiles.shape, &tiles.plan));
    tiles.tiles_down = ceil_div(problem->dst.size[AXIS_ROW], tiles.shape.result_rows);
    int64_t tile_count = tiles.tiles_down * count_bands(problem, tiles.shape.result_cols, piece->channels);
    tiles.tile_cycles = piece->cycles / (double)tile_count;
    tiles.workers = pool_workers_for(ctx, piece->cycles, tile_count);

    int64_t at_once = count_planes_at_once(ctx, &tiles);
    bool is_whole = at_once == problem->kernel.size[AXIS_PLANE];
    const struct cache_key key = {loops->samples, is_whole ? problem->kernel_id : 0, {piece->rows, piece->cols}};
    void *spectra = NULL;
    bool is_new = false;
    TRY(kernel_memory(ctx, &key, (size_t)(at_once * plane_spectra_bytes(problem, &tiles.shape)), &spectra, &is_new));
    tiles.spectra = spectra;
    imdft_status status = workspace_take(ctx, tiles.shape.share_bytes, &tiles.workers, &tiles.workspace);
    if (status != IMDFT_OK) {
        if (is_new && key.kernel_id != 0)
            cache_remove(ctx, &key);
        return status;
    }
    context_name_algorithm(ctx, "tiles %lldx%lld", (long long)piece->rows, (long long)piece->cols);
    if (is_whole)
        run_planes(ctx, &tiles, is_new, 0, 1);
    else
        run_bank_in_parts(ctx, tiles, at_once);
    return IMDFT_OK;
}

const struct algorithm tiles_algorithm = {"tiles", IMDFT_METHOD_FFT, propose_tiles, run_tiled};
