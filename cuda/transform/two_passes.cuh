/* The kernels of two_passes.h. A real row of 2L samples is transformed as L complex points, even samples as the
 * real parts, and one more butterfly between bins k and L - k tells the two halves apart. */
#ifndef IMDFT_CUDA_TRANSFORM_TWO_PASSES_CUH
#define IMDFT_CUDA_TRANSFORM_TWO_PASSES_CUH

#include "core/grid.h"
#include "device/launch.cuh"
#include "device/line_dft.cuh"

using Point = Complex<float>;

/* Rows are counted through all planes. */
DEVICE Point *row_of(const grid &image, unsigned index) {
    unsigned plane = index / unsigned(image.size[AXIS_ROW]), row = index - plane * unsigned(image.size[AXIS_ROW]);
    return reinterpret_cast<Point *>(image.data + plane * image.stride[AXIS_PLANE] + row * image.stride[AXIS_ROW]);
}

/* Twice bin k of the real row from bins k and L - k of the packed one, or the other way round. */
template <int L, int SIGN>
DEVICE Point untangle(Point bin, Point opposite, int k) {
    Point twiddle = quarter_turn<SIGN>(directed<SIGN>(ROOTS<float, 2 * L, L>.at[0][k]));
    return bin + conj(opposite) + (bin - conj(opposite)) * twiddle;
}

template <class Row, int ROWS, int BLOCKS>
__global__ void __launch_bounds__(Row::TEAM *ROWS, resident_blocks(BLOCKS, Row::TEAM *ROWS))
    real_rows_forward(const __grid_constant__ grid src, const __grid_constant__ grid dst, float scale) {
    using Input = typename Row::Input;
    using Output = typename Row::Output;
    constexpr int L = Row::LENGTH;
    int thread = threadIdx.x;
    const Point *samples = row_of(src, blockIdx.x * ROWS + threadIdx.y);
    Point *bins = row_of(dst, blockIdx.x * ROWS + threadIdx.y);
    Point *shared = dynamic_shared<Point>() + threadIdx.y * Row::SHARED_POINTS;

    await_earlier_kernels();
    Point v[Row::HELD];
#pragma unroll
    for (int i = 0; i < Input::HELD; i++)
        if (Input::holds(thread, i))
            v[i] = samples[Input::point(thread, i)];
    Row::template transform<FORWARD>(v, shared, thread);
    __syncthreads();
#pragma unroll
    for (int i = 0; i < Output::HELD; i++)
        if (Output::holds(thread, i))
            shared[Output::point(thread, i)] = v[i];
    __syncthreads();
#pragma unroll
    for (int i = 0; i < Output::HELD; i++) {
        int k = Output::point(thread, i);
        if (Output::holds(thread, i))
            bins[k] = untangle<L, FORWARD>(v[i], shared[i == 0 && k == 0 ? 0 : L - k], k) * (0.5F * scale);
    }
    if (thread == 0)
        bins[L] = {(v[0].re - v[0].im) * scale, 0};
}

template <class Row, int ROWS, int BLOCKS>
__global__ void __launch_bounds__(Row::TEAM *ROWS, resident_blocks(BLOCKS, Row::TEAM *ROWS))
    real_rows_inverse(const __grid_constant__ grid src, const __grid_constant__ grid dst, float scale) {
    using Input = typename Row::Input;
    using Output = typename Row::Output;
    constexpr int L = Row::LENGTH;
    int thread = threadIdx.x;
    const Point *bins = row_of(src, blockIdx.x * ROWS + threadIdx.y);
    Point *samples = row_of(dst, blockIdx.x * ROWS + threadIdx.y);

    await_earlier_kernels();
    Point v[Row::HELD];
#pragma unroll
    for (int i = 0; i < Input::HELD; i++) {
        int k = Input::point(thread, i);
        if (!Input::holds(thread, i))
            continue;
        Point bin = bins[k], opposite = bins[L - k];
        if (i == 0 && k == 0)
            bin.im = opposite.im = 0;
        v[i] = untangle<L, INVERSE>(bin, opposite, k);
    }
    Row::template transform<INVERSE>(v, dynamic_shared<Point>() + threadIdx.y * Row::SHARED_POINTS, thread);
#pragma unroll
    for (int i = 0; i < Output::HELD; i++)
        if (Output::holds(thread, i))
            samples[Output::point(thread, i)] = v[i] * scale;
}

/* A block takes a strip of Column::LANES columns. src may be dst. */
template <class Column, int BLOCKS, int SIGN>
__global__ void __launch_bounds__(Column::TEAM *Column::LANES, resident_blocks(BLOCKS, Column::TEAM *Column::LANES))
    complex_columns(const __grid_constant__ grid src, const __grid_constant__ grid dst, unsigned strips) {
    using Input = typename Column::Input;
    using Output = typename Column::Output;
    int thread = threadIdx.y;
    unsigned plane = blockIdx.x / strips, col = (blockIdx.x - plane * strips) * Column::LANES + threadIdx.x;
    bool exists = col < src.size[AXIS_COL];
    const char *from = grid_at(&src, {{plane, 0, col, 0}});
    char *to = grid_at(&dst, {{plane, 0, col, 0}});

    await_earlier_kernels();
    Point v[Column::HELD] = {};
#pragma unroll
    for (int i = 0; i < Input::HELD; i++)
        if (Input::holds(thread, i) && exists)
            v[i] =
                *reinterpret_cast<const Point *>(from + int64_t(Input::point(thread, i)) * int(src.stride[AXIS_ROW]));
    Column::template transform<SIGN>(v, dynamic_shared<Point>() + threadIdx.x, thread);
#pragma unroll
    for (int i = 0; i < Output::HELD; i++)
        if (Output::holds(thread, i) && exists)
            *reinterpret_cast<Point *>(to + int64_t(Output::point(thread, i)) * int(dst.stride[AXIS_ROW])) = v[i];
}

/* ROWS divides the image's rows. */
template <class Row, int ROWS, int BLOCKS>
cudaError_t launch_real_rows(const queue *on, const grid &src, const grid &dst, float scale, int sign) {
    return launch(on, sign == FORWARD ? real_rows_forward<Row, ROWS, BLOCKS> : real_rows_inverse<Row, ROWS, BLOCKS>,
                  src.size[AXIS_PLANE] * src.size[AXIS_ROW] / ROWS, dim3(Row::TEAM, ROWS),
                  ROWS * Row::SHARED_POINTS * sizeof(Point), src, dst, scale);
}

template <class Column, int BLOCKS>
cudaError_t launch_complex_columns(const queue *on, const grid &src, const grid &dst, int sign) {
    unsigned strips = unsigned(ceil_div(src.size[AXIS_COL], Column::LANES));
    return launch(on,
                  sign == FORWARD ? complex_columns<Column, BLOCKS, FORWARD> : complex_columns<Column, BLOCKS, INVERSE>,
                  src.size[AXIS_PLANE] * strips, dim3(Column::LANES, Column::TEAM),
                  Column::SHARED_POINTS * sizeof(Point), src, dst, strips);
}

#endif
