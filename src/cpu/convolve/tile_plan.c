#include "cpu/convolve/tile.h"

/* Offsets in the plan's block. */
struct plan_layout {
    int64_t row_tables, col_tables, slots, kernel_slots, total;
};

static struct plan_layout lay_out_plan(const struct tile_shape *shape) {
    /* Lengths with factors of 2, 3 and 5 alone have less than one twiddle for each point. */
    int64_t number_bytes = 2 * shape->loops->real_bytes;
    struct plan_layout layout = {0};
    reserve(&layout.total, sizeof(struct tile_plan));
    layout.row_tables = reserve(&layout.total, shape->cols / 2 * number_bytes);
    layout.col_tables = reserve(&layout.total, shape->rows * number_bytes);
    layout.slots = reserve(&layout.total, shape->cols * shape->channels * (int64_t)sizeof(int32_t));
    layout.kernel_slots = reserve(&layout.total, shape->cols * (int64_t)sizeof(int32_t));
    return layout;
}

struct tile_shape tile_shape_for(const struct correlation *problem, const struct vector_loops *loops, int64_t rows,
                                 int64_t cols, int64_t channels) {
    struct tile_shape shape = {.loops = loops, .rows = rows, .cols = cols, .channels = channels};
    int64_t blocks = rows / loops->lanes;
    shape.result_rows = rows - round_up(kernel_rows(problem) - 1, loops->lanes);
    shape.result_cols = cols - (kernel_cols(problem) - 1);
    if (shape.result_cols < problem->dst.size[AXIS_COL] && shape.result_cols > 8 * loops->lanes)
        shape.result_cols -= shape.result_cols % loops->lanes; /* so that every band's stores are aligned alike */
    /* The padding keeps the same place of different strips and rows out of one cache set. */
    shape.strip_bytes = (cols / 2 + loops->lanes + 1) * loops->point_bytes;
    shape.staging_pitch = cols * channels * loops->real_bytes + CACHE_LINE;
    shape.spectrum_bytes = rows * cols * loops->real_bytes;
    shape.plan_bytes = lay_out_plan(&shape).total;
    shape.pointers = reserve(&shape.share_bytes, 2 * blocks * (int64_t)sizeof(char *));
    shape.blocks = reserve(&shape.share_bytes, blocks * channels * shape.strip_bytes);
    shape.column = reserve(&shape.share_bytes, rows * loops->point_bytes);
    shape.staging = reserve(&shape.share_bytes, loops->lanes * shape.staging_pitch);
    return shape;
}

/* The left half of a row is the real part, and the right half the imaginary. */
static const int32_t *fill_slots(const struct tile_shape *shape, int64_t channels, char *table) {
    int32_t *slots = (int32_t *)table;
    int64_t half = shape->cols / 2;
    for (int64_t col = 0; col < shape->cols; col++) {
        int64_t vector = col < half ? 2 * col : 2 * (col - half) + 1;
        for (int64_t channel = 0; channel < channels; channel++)
            slots[col * channels + channel] =
                (int32_t)(channel * shape->strip_bytes + vector * shape->loops->vector_bytes);
    }
    return slots;
}

imdft_status tile_plan_find(imdft_ctx *ctx, const struct tile_shape *shape, const struct tile_plan **plan) {
    const struct cache_key key = {.kind = shape->loops->transfers,
                                  .words = {shape->rows, shape->cols, shape->channels}};
    void *block = NULL;
    bool is_new = false;
    TRY(cache_memory(ctx, &key, (size_t)shape->plan_bytes, &block, &is_new));
    if (is_new) {
        struct plan_layout layout = lay_out_plan(shape);
        struct tile_plan *made = block;
        fft_init(&made->along_rows, shape->cols / 2, true, shape->loops->precision, (char *)block + layout.row_tables);
        fft_init(&made->along_cols, shape->rows, false, shape->loops->precision, (char *)block + layout.col_tables);
        made->slots = fill_slots(shape, shape->channels, (char *)block + layout.slots);
        made->kernel_slots = fill_slots(shape, 1, (char *)block + layout.kernel_slots);
    }
    *plan = block;
    return IMDFT_OK;
}
