#include "cpu/convolve/rows.h"
#include "cpu/border_runs.h"

int64_t count_bands(const struct correlation *problem, int64_t cols, int64_t channels) {
    return count_signals(&problem->dst) / channels * ceil_div(problem->dst.size[AXIS_COL], cols);
}

struct band band_at(const struct correlation *problem, const struct vector_loops *loops, int64_t cols, int64_t channels,
                    int64_t index) {
    const int64_t *size = problem->dst.size;
    int64_t across = ceil_div(size[AXIS_COL], cols);
    int64_t signal = index / across * channels;
    int64_t first_col = index % across * cols;
    cols = min64(cols, size[AXIS_COL] - first_col);
    return (struct band){problem,   loops, signal / size[AXIS_CHANNEL],    signal % size[AXIS_CHANNEL], channels,
                         first_col, cols,  cols + kernel_cols(problem) - 1};
}

static struct samples samples_at(const struct band *band, const struct grid *grid, int64_t row, int64_t col) {
    return (struct samples){grid_at(grid, (struct place){{band->plane, row, col, band->channel}}),
                            band->channels == 1 ? grid->stride[AXIS_COL] : type_bytes(grid->type), grid->type};
}

static char *if_ready(const struct band *band, struct samples samples) {
    return samples.type == band->loops->precision && samples.stride == band->loops->real_bytes ? samples.data : NULL;
}

char *source_rows_in_place(const struct band *band, int64_t row, int64_t count) {
    const struct correlation *problem = band->problem;
    int64_t col = band->first_col - problem->left;
    row -= problem->top;
    if (row < 0 || row + count > problem->src.size[AXIS_ROW] || col < 0 ||
        col + band->source_cols > problem->src.size[AXIS_COL])
        return NULL;
    return if_ready(band, samples_at(band, &problem->src, row, col));
}

static void read_run(const struct band *band, int64_t row, struct border_run run, char *reals) {
    const struct correlation *problem = band->problem;
    const struct sample_loops *loops = band->loops->samples;
    if (run.first < 0) {
        double value = problem->border_value;
        loops->read((struct samples){(char *)&value, 0, IMDFT_F64}, reals, 1, run.count * band->channels);
        return;
    }
    struct samples from = samples_at(band, &problem->src, row, run.first);
    if (run.step == 1) {
        loops->read(from, reals, 1, run.count * band->channels);
        return;
    }
    from.stride = run.step * problem->src.stride[AXIS_COL];
    for (int64_t channel = 0; channel < band->channels; channel++, from.data += type_bytes(from.type))
        loops->read(from, reals + channel * band->loops->real_bytes, band->channels, run.count);
}

void read_source_row(const struct band *band, int64_t row, char *reals) {
    const struct correlation *problem = band->problem;
    int64_t col = band->first_col - problem->left;
    int64_t end = col + band->source_cols;
    row = border_index(row - problem->top, problem->src.size[AXIS_ROW], problem->border);
    while (col < end) {
        struct border_run run = row < 0 ? (struct border_run){-1, 0, end - col}
                                        : border_run_from(col, end, problem->src.size[AXIS_COL], problem->border);
        read_run(band, row, run, reals);
        col += run.count;
        reals += run.count * band->channels * band->loops->real_bytes;
    }
}

char *result_row_in_place(const struct band *band, int64_t row) {
    return if_ready(band, samples_at(band, &band->problem->dst, row, band->first_col));
}

void write_result_row(const struct band *band, int64_t row, const char *reals) {
    band->loops->samples->write(reals, 1, samples_at(band, &band->problem->dst, row, band->first_col),
                                band->cols * band->channels);
}

struct lookahead look_ahead(const struct band *band, int64_t source_row, int64_t result_row, int64_t count) {
    const struct grid *src = &band->problem->src;
    const struct grid *dst = &band->problem->dst;
    source_row = max64(0, min64(source_row - band->problem->top, src->size[AXIS_ROW] - 1));
    int64_t col = max64(0, min64(band->first_col - band->problem->left, src->size[AXIS_COL] - 1));
    return (struct lookahead){.starts = {samples_at(band, src, source_row, col).data,
                                         samples_at(band, dst, result_row, band->first_col).data},
                              .strides = {src->stride[AXIS_ROW], dst->stride[AXIS_ROW]},
                              .rows = min64(count, dst->size[AXIS_ROW] - result_row),
                              .row_bytes = band->source_cols * src->stride[AXIS_COL] + CACHE_LINE};
}

void read_kernel_row(const struct band *band, int64_t row, char *reals) {
    const struct grid *kernel = &band->problem->kernel;
    struct place place = {
        {kernel->size[AXIS_PLANE] > 1 ? band->plane : 0, row, 0, kernel->size[AXIS_CHANNEL] > 1 ? band->channel : 0}};
    band->loops->samples->read((struct samples){grid_at(kernel, place), kernel->stride[AXIS_COL], kernel->type}, reals,
                               1, kernel->size[AXIS_COL]);
}
