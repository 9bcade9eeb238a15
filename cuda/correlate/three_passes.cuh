/* The kernels of three_passes.h. They work in place on folded tiles, and skip the rows that no result needs. */
#ifndef IMDFT_CUDA_CORRELATE_THREE_PASSES_CUH
#define IMDFT_CUDA_CORRELATE_THREE_PASSES_CUH

#include "correlate/three_passes.h"
#include "device/line_dft.cuh"
#include "device/pixels.cuh"

template <class T>
constexpr int STRIP = STRIP_BYTES / sizeof(Complex<T>);

DEVICE int source_length(const tile_batch &batch, int axis, int result_length) {
    return result_length + int(batch.problem.kernel.size[axis]) - 1;
}

template <class Row, int SIGN>
DEVICE Complex<typename Row::Real> fold_weight(int point) {
    return directed<-SIGN>(ROOTS<typename Row::Real, 4 * Row::LENGTH, Row::LENGTH>.at[0][point]);
}

/* A block has ROWS teams, each on one row of a tile. Neighbouring blocks take the same rows of different tiles,
 * so that interleaved channels meet in the cache. */
template <class Row, int ROWS>
struct RowTask {
    using Point = Complex<typename Row::Real>;
    static constexpr int LANES = STRIP<typename Row::Real>;
    tile where;
    int row;
    Point *own_column, *shared;
    int tile_rows;

    DEVICE RowTask(const tile_batch &batch) {
        unsigned band = blockIdx.x / unsigned(batch.count), index = blockIdx.x - band * unsigned(batch.count);
        where = tile_at(&batch, index);
        row = band * ROWS + threadIdx.y;
        tile_rows = batch.tiling.rows;
        unsigned lane = threadIdx.x % LANES;
        own_column = static_cast<Point *>(batch.work) +
                     (int64_t(index) * Row::LENGTH + threadIdx.x - lane) * tile_rows + row * LANES + lane;
        shared = dynamic_shared<Point>() + threadIdx.y * Row::SHARED_POINTS;
    }

    template <class Held>
    DEVICE Point &bin(int i) const {
        static_assert(Row::TEAM % LANES == 0 && Held::BUTTERFLIES % LANES == 0);
        return own_column[Held::point(0, i) * tile_rows];
    }

    DEVICE bool block_is_past(int rows) const {
        return row - int(threadIdx.y) >= rows;
    }

    /* Samples 2i and 2i + 1 are the parts of point i. */
    template <class Held>
    static DEVICE int sample_offset(int sample) {
        int offset = Held::point(threadIdx.x, sample / 2) + sample % 2 * Row::LENGTH;
        return Held::holds(threadIdx.x, sample / 2) ? offset : INT_MAX;
    }
};

template <class Row, int ROWS, int BLOCKS>
__global__ void __launch_bounds__(Row::TEAM *ROWS, resident_blocks(BLOCKS, Row::TEAM *ROWS))
    rows_forward(const __grid_constant__ tile_batch batch) {
    using T = typename Row::Real;
    using Task = RowTask<Row, ROWS>;
    using Input = typename Row::Input;
    using Output = typename Row::Output;
    Task task(batch);
    int rows = source_length(batch, AXIS_ROW, task.where.result_rows), thread = threadIdx.x;
    await_earlier_kernels();
    if (task.block_is_past(rows))
        return;
    Complex<T> v[Row::HELD];
    load_row<2 * Input::HELD, T>(
        batch.problem, place_moved(task.where.origin, task.row, 0),
        source_length(batch, AXIS_COL, task.where.result_cols),
        [](int i) { return Task::template sample_offset<Input>(i); },
        [&](int i, T sample) { (i % 2 ? v[i / 2].im : v[i / 2].re) = sample; });
#pragma unroll
    for (int i = 0; i < Input::HELD; i++)
        if (Input::holds(thread, i))
            v[i] = v[i] * fold_weight<Row, FORWARD>(Input::point(thread, i));
    Row::template transform<FORWARD>(v, task.shared, thread);
#pragma unroll
    for (int i = 0; i < Output::HELD; i++)
        if (Output::holds(thread, i) && task.row < rows)
            task.template bin<Output>(i) = v[i];
}

template <class Row, int ROWS, int BLOCKS>
__global__ void __launch_bounds__(Row::TEAM *ROWS, resident_blocks(BLOCKS, Row::TEAM *ROWS))
    rows_inverse(const __grid_constant__ tile_batch batch) {
    using T = typename Row::Real;
    using Task = RowTask<Row, ROWS>;
    using Input = typename Row::Input;
    using Output = typename Row::Output;
    Task task(batch);
    int thread = threadIdx.x;
    bool is_needed = task.row < task.where.result_rows;
    await_earlier_kernels();
    if (task.block_is_past(task.where.result_rows))
        return;
    Complex<T> v[Row::HELD] = {};
#pragma unroll
    for (int i = 0; i < Input::HELD; i++)
        if (Input::holds(thread, i) && is_needed)
            v[i] = task.template bin<Input>(i);
    Row::template transform<INVERSE>(v, task.shared, thread);
#pragma unroll
    for (int i = 0; i < Output::HELD; i++)
        if (Output::holds(thread, i))
            v[i] = v[i] * fold_weight<Row, INVERSE>(Output::point(thread, i));
    store_row<2 * Output::HELD>(
        batch.problem, place_moved(task.where.origin, task.row, 0), is_needed ? task.where.result_cols : 0,
        [](int i) { return Task::template sample_offset<Output>(i); },
        [&](int i) { return i % 2 ? v[i / 2].im : v[i / 2].re; });
}

/* A block takes a strip of Column::LANES columns forward, through the spectrum and back. */
template <class Column, int BLOCKS>
__global__ void __launch_bounds__(Column::TEAM *Column::LANES, resident_blocks(BLOCKS, Column::TEAM *Column::LANES))
    filter_columns(const __grid_constant__ tile_batch batch) {
    using T = typename Column::Real;
    using Samples = typename Column::Input;
    using Bins = typename Column::Output;
    constexpr int LANES = Column::LANES, STRIP_POINTS = Column::LENGTH * LANES;
    static_assert(LANES == STRIP<T>);
    int width = batch.tiling.cols / 2, thread = threadIdx.y;
    unsigned strips = width / LANES, index = blockIdx.x / strips, strip = blockIdx.x - index * strips;
    tile where = tile_at(&batch, index);
    int rows = source_length(batch, AXIS_ROW, where.result_rows);
    Complex<T> *column = static_cast<Complex<T> *>(batch.work) + int64_t(blockIdx.x) * STRIP_POINTS + threadIdx.x;
    Complex<T> *gains =
        static_cast<Complex<T> *>(batch.spectra) + (where.spectrum * strips + strip) * STRIP_POINTS + threadIdx.x;
    Complex<T> *shared = dynamic_shared<Complex<T>>() + threadIdx.x;

    await_earlier_kernels();
    Complex<T> v[Column::HELD] = {};
#pragma unroll
    for (int i = 0; i < Samples::HELD; i++)
        if (Samples::holds(thread, i) && Samples::point(thread, i) < rows)
            v[i] = column[Samples::point(thread, i) * LANES];
    Column::template transform<FORWARD>(v, shared, thread);

    if (batch.makes_spectra) {
        T scale = T(1) / T(Column::LENGTH * width);
#pragma unroll
        for (int i = 0; i < Bins::HELD; i++)
            if (Bins::holds(thread, i))
                gains[Bins::point(thread, i) * LANES] = conj(v[i]) * scale;
        return;
    }
#pragma unroll
    for (int i = 0; i < Bins::HELD; i++)
        if (Bins::holds(thread, i))
            v[i] = v[i] * gains[Bins::point(thread, i) * LANES];

    __syncthreads();
    Column::Reversed::template transform<INVERSE>(v, shared, thread);
#pragma unroll
    for (int i = 0; i < Samples::HELD; i++)
        if (Samples::holds(thread, i) && Samples::point(thread, i) < where.result_rows)
            column[Samples::point(thread, i) * LANES] = v[i];
}

template <class Row, int ROWS, int BLOCKS>
cudaError_t launch_rows(const queue *on, const tile_batch *batch, int sign) {
    int64_t rows = batch->tiling.result_rows + (sign == FORWARD ? batch->problem.kernel.size[AXIS_ROW] - 1 : 0);
    return launch(on, sign == FORWARD ? rows_forward<Row, ROWS, BLOCKS> : rows_inverse<Row, ROWS, BLOCKS>,
                  batch->count * ceil_div(rows, ROWS), dim3(Row::TEAM, ROWS),
                  ROWS * Row::SHARED_POINTS * sizeof(Complex<typename Row::Real>), *batch);
}

template <class Column, int BLOCKS>
cudaError_t launch_columns(const queue *on, const tile_batch *batch) {
    return launch(on, filter_columns<Column, BLOCKS>, batch->count * (batch->tiling.cols / 2 / Column::LANES),
                  dim3(Column::LANES, Column::TEAM), Column::SHARED_POINTS * sizeof(Complex<typename Column::Real>),
                  *batch);
}

#endif
