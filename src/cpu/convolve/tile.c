#include "cpu/convolve/tile.h"
#include <string.h>

/* Prefetching further would push the tile out of the cache. */
enum { BLOCKS_AHEAD = 4 };

static int64_t count_blocks(const struct tile *tile) {
    return tile->shape->rows / tile->shape->loops->lanes;
}

/* Lists the blocks twice over, so that the ring can be read on from any of them. */
static char **list_blocks(const struct tile *tile) {
    const struct tile_shape *shape = tile->shape;
    char **blocks = (char **)(tile->memory + shape->pointers);
    int64_t count = count_blocks(tile);
    for (int64_t i = 0; i < count; i++)
        blocks[i] = blocks[count + i] = tile->memory + shape->blocks + i * shape->channels * shape->strip_bytes;
    return blocks;
}

static char *staging_row(const struct tile *tile, int64_t lane) {
    return tile->memory + tile->shape->staging + lane * tile->shape->staging_pitch;
}

static struct transfer transfer_of(const struct tile *tile, char *const *lines, int64_t reals, char *block) {
    return (struct transfer){.lines = lines,
                             .length = reals,
                             .stride = tile->shape->loops->real_bytes,
                             .parts = 1,
                             .slots = tile->plan->slots,
                             .strips = block,
                             .strip_count = 1,
                             .scale = 1};
}

/* What the transfer leaves of the tile's width is zero, and so are the lanes from `rows` on. */
static void transform_rows(const struct tile *tile, const struct transfer *transfer, int64_t rows, int64_t channels) {
    const struct tile_shape *shape = tile->shape;
    if (rows <= 0 || transfer->length < shape->cols * channels)
        memset(transfer->strips, 0, (size_t)(channels * shape->strip_bytes));
    if (rows <= 0)
        return;
    for (int64_t lane = rows; lane < shape->loops->lanes; lane++)
        memset(staging_row(tile, lane), 0, (size_t)(transfer->length * shape->loops->real_bytes));
    shape->loops->transfers->load(transfer);
    for (int64_t channel = 0; channel < channels; channel++)
        shape->loops->fft->forward(&tile->plan->along_rows, transfer->strips + channel * shape->strip_bytes,
                                   tile->lookahead);
}

static void load_block(const struct tile *tile, char *block, int64_t first_row) {
    const struct band *band = &tile->band;
    int64_t rows = band->problem->dst.size[AXIS_ROW] + kernel_rows(band->problem) - 1 - first_row;
    char *lines[MAX_LANES] = {0};
    char *first = source_rows_in_place(band, first_row, band->loops->lanes);
    for (int64_t lane = 0; lane < band->loops->lanes; lane++) {
        bool is_in_place = first && rows >= band->loops->lanes;
        lines[lane] = is_in_place ? first + lane * band->problem->src.stride[AXIS_ROW] : staging_row(tile, lane);
        if (!is_in_place && lane < rows)
            read_source_row(band, first_row + lane, lines[lane]);
    }
    struct transfer transfer = transfer_of(tile, lines, band_source_reals(band), block);
    transform_rows(tile, &transfer, rows, band->channels);
}

static void store_block(const struct tile *tile, char *block, int64_t first_row) {
    const struct band *band = &tile->band;
    int64_t rows = min64(band->loops->lanes, band->problem->dst.size[AXIS_ROW] - first_row);
    for (int64_t channel = 0; channel < band->channels; channel++)
        band->loops->fft->inverse(&tile->plan->along_rows, block + channel * tile->shape->strip_bytes, tile->lookahead);
    char *first = result_row_in_place(band, first_row);
    char *lines[MAX_LANES] = {0};
    for (int64_t lane = 0; lane < band->loops->lanes; lane++)
        lines[lane] =
            first && lane < rows ? first + lane * band->problem->dst.stride[AXIS_ROW] : staging_row(tile, lane);
    struct transfer transfer = transfer_of(tile, lines, band->cols * band->channels, block);
    band->loops->transfers->store(&transfer);
    for (int64_t lane = 0; lane < rows && !first; lane++)
        write_result_row(band, first_row + lane, lines[lane]);
}

/* The results replace the first `result_blocks`. */
static void filter_columns(const struct tile *tile, char *const *blocks, int64_t result_blocks, const char *spectrum,
                           int64_t spectrum_step) {
    const struct tile_shape *shape = tile->shape;
    const struct vector_loops *loops = shape->loops;
    char *column = tile->memory + shape->column;
    for (int64_t col = 0; col < shape->cols / 2; col += loops->lanes, spectrum += shape->rows * loops->point_bytes)
        for (int64_t channel = 0; channel < shape->channels; channel++) {
            int64_t offset = channel * shape->strip_bytes + col * loops->point_bytes;
            loops->transfers->gather_squares(blocks, count_blocks(tile), offset, column);
            loops->fft->correlate(&tile->plan->along_cols, column, spectrum + channel * spectrum_step, tile->lookahead);
            loops->transfers->scatter_squares(blocks, result_blocks, offset, column);
        }
}

void tile_slide(const struct tile *tile, const char *spectrum, int64_t spectrum_step, int64_t first_row,
                int64_t count) {
    const struct tile_shape *shape = tile->shape;
    int64_t lanes = shape->loops->lanes;
    char **blocks = list_blocks(tile);
    for (int64_t i = 0; i < count_blocks(tile); i++)
        load_block(tile, blocks[i], first_row + i * lanes);
    for (int64_t top = 0; count-- > 0; first_row += shape->result_rows) {
        int64_t rows_left = tile->band.problem->dst.size[AXIS_ROW] - first_row;
        int64_t result_blocks = ceil_div(min64(shape->result_rows, rows_left), lanes);
        *tile->lookahead =
            look_ahead(&tile->band, first_row + shape->rows, first_row, min64(result_blocks, BLOCKS_AHEAD) * lanes);
        filter_columns(tile, blocks + top, result_blocks, spectrum, spectrum_step);
        for (int64_t i = 0; i < result_blocks; i++) {
            if (i + BLOCKS_AHEAD < result_blocks)
                tile->lookahead->rows += lanes;
            store_block(tile, blocks[top + i], first_row + i * lanes);
            if (count > 0)
                load_block(tile, blocks[top + i], first_row + shape->rows + i * lanes);
        }
        top = (top + result_blocks) % count_blocks(tile);
    }
}

static void load_kernel_block(const struct tile *tile, char *block, int64_t first_row) {
    const struct band *band = &tile->band;
    int64_t rows = kernel_rows(band->problem) - first_row;
    char *lines[MAX_LANES] = {0};
    for (int64_t lane = 0; lane < band->loops->lanes; lane++) {
        lines[lane] = staging_row(tile, lane);
        if (lane < rows)
            read_kernel_row(band, first_row + lane, lines[lane]);
    }
    struct transfer transfer = transfer_of(tile, lines, kernel_cols(band->problem), block);
    transfer.slots = tile->plan->kernel_slots;
    transform_rows(tile, &transfer, rows, 1);
}

void tile_make_spectrum(const struct tile *tile, char *spectrum) {
    const struct tile_shape *shape = tile->shape;
    const struct vector_loops *loops = shape->loops;
    char **blocks = list_blocks(tile);
    for (int64_t i = 0; i < count_blocks(tile); i++)
        load_kernel_block(tile, blocks[i], i * loops->lanes);
    for (int64_t col = 0; col < shape->cols / 2; col += loops->lanes, spectrum += shape->rows * loops->point_bytes) {
        loops->transfers->gather_squares(blocks, count_blocks(tile), col * loops->point_bytes, spectrum);
        loops->fft->forward(&tile->plan->along_cols, spectrum, NULL);
        loops->points->scale(spectrum, shape->rows, 2 / ((double)shape->rows * (double)shape->cols));
    }
}
