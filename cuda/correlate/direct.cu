#include "correlate/direct.h"
#include "device/pixels.cuh"

namespace {

constexpr int RESULTS = DIRECT_RESULT_ROWS, STRIP_ROWS = RESULTS + DIRECT_CHUNK_ROWS - 1;

template <class T>
constexpr int THREADS = DIRECT_STRIP_BYTES / sizeof(T);

template <class T>
struct alignas(16) TapColumn {
    T at[DIRECT_CHUNK_ROWS];
};

template <class T>
struct Staged {
    T strip[STRIP_ROWS][THREADS<T>];
    TapColumn<T> taps[DIRECT_CHUNK_COLS][DIRECT_MOST_CHANNELS];
};

/* A part of the kernel. */
struct Chunk {
    int row, col, rows, cols;
};

template <class T>
DEVICE void stage_taps(Staged<T> &staged, const grid &kernel, place first, const Chunk &chunk, int channels) {
    for (int i = threadIdx.x; i < chunk.rows * channels * DIRECT_CHUNK_COLS; i += THREADS<T>) {
        int col = i % DIRECT_CHUNK_COLS, line = i / DIRECT_CHUNK_COLS;
        int row = channels == 1 ? line : line / channels, channel = line - row * channels;
        place tap = place_moved(first, chunk.row + row, chunk.col + col);
        tap.at[AXIS_CHANNEL] += channel;
        if (col < chunk.cols)
            with_pixel_type<double>(kernel.type, [&](auto kind) {
                staged.taps[col][channel].at[row] = T(*reinterpret_cast<const decltype(kind) *>(grid_at(&kernel, tap)));
            });
    }
}

/* Each column of taps is summed on its own first, which keeps every run of additions short. */
template <int TAP_ROWS, class T>
DEVICE void add_columns(T *sums, const Staged<T> &staged, int tap_cols, int channels, int tap_channel) {
#pragma unroll 1
    for (int col = 0; col < tap_cols; col++) {
        TapColumn<T> taps = staged.taps[col][tap_channel];
        T samples[RESULTS + TAP_ROWS - 1];
#pragma unroll
        for (int row = 0; row < RESULTS + TAP_ROWS - 1; row++)
            samples[row] = staged.strip[row][threadIdx.x + col * channels];
#pragma unroll
        for (int row = 0; row < RESULTS; row++) {
            T sum = TAP_ROWS <= 2 ? fma(taps.at[0], samples[row], sums[row]) : taps.at[0] * samples[row];
#pragma unroll
            for (int tap = 1; tap < TAP_ROWS; tap++)
                sum = fma(taps.at[tap], samples[row + tap], sum);
            sums[row] = TAP_ROWS <= 2 ? sum : sums[row] + sum;
        }
    }
}

/* Padding the taps with zeros instead would let a NaN reach beyond the kernel's rectangle. */
template <int TAP_ROWS = 1, class T>
DEVICE void add_chunk(T *sums, const Staged<T> &staged, const Chunk &chunk, int channels, int tap_channel) {
    if (chunk.rows == TAP_ROWS)
        add_columns<TAP_ROWS>(sums, staged, chunk.cols, channels, tap_channel);
    else if constexpr (TAP_ROWS < DIRECT_CHUNK_ROWS)
        add_chunk<TAP_ROWS + 1>(sums, staged, chunk, channels, tap_channel);
}

template <class T, bool IN_CHUNKS>
__global__ void __launch_bounds__(THREADS<T>, IN_CHUNKS ? 2 : 4)
    direct_sum(const __grid_constant__ tile_batch batch, int channels) {
    __shared__ Staged<T> staged;
    const correlation &problem = batch.problem;
    const grid &kernel = problem.kernel;
    tile tile = tile_at(&batch, blockIdx.x);
    int x = channels == 1 ? threadIdx.x : threadIdx.x / channels, channel = threadIdx.x - x * channels;
    place origin = place_moved(tile.origin, 0, x);
    origin.at[AXIS_CHANNEL] += channel;
    bool taps_differ = kernel.size[AXIS_CHANNEL] > 1;
    place first_tap = {{kernel.size[AXIS_PLANE] > 1 ? origin.at[AXIS_PLANE] : 0, 0, 0,
                        taps_differ ? tile.origin.at[AXIS_CHANNEL] : 0}};

    auto sum_chunk = [&](int row, int col, T *sums) {
        Chunk chunk = {row, col, int(min64(kernel.size[AXIS_ROW] - row, DIRECT_CHUNK_ROWS)),
                       int(min64(kernel.size[AXIS_COL] - col, DIRECT_CHUNK_COLS))};
        T samples[STRIP_ROWS];
        load_lattice<STRIP_ROWS, 1, T>(problem, {place_moved(origin, row, col), 1, 0}, RESULTS + chunk.rows - 1,
                                       [&](int i, int, T sample) { samples[i] = sample; });
        stage_taps(staged, kernel, first_tap, chunk, taps_differ ? channels : 1);
#pragma unroll
        for (int i = 0; i < STRIP_ROWS; i++)
            staged.strip[i][threadIdx.x] = samples[i];
        __syncthreads();
        if (x < tile.result_cols)
            add_chunk(sums, staged, chunk, channels, taps_differ ? channel : 0);
    };

    await_earlier_kernels();
    T results[RESULTS] = {};
    if constexpr (IN_CHUNKS) {
        double totals[RESULTS] = {};
        for (int64_t row = 0; row < kernel.size[AXIS_ROW]; row += DIRECT_CHUNK_ROWS)
            for (int64_t col = 0; col < kernel.size[AXIS_COL]; col += DIRECT_CHUNK_COLS) {
                T sums[RESULTS] = {};
                sum_chunk(int(row), int(col), sums);
                __syncthreads();
#pragma unroll
                for (int i = 0; i < RESULTS; i++)
                    totals[i] += sums[i];
            }
#pragma unroll
        for (int i = 0; i < RESULTS; i++)
            results[i] = T(totals[i]);
    } else {
        sum_chunk(0, 0, results);
    }
    store_lattice<RESULTS, 1>(problem, {origin, 1, 0}, tile.result_rows, tile.result_cols - x,
                              [&](int row, int) { return results[row]; });
}

template <class T>
cudaError_t launch_in(const queue *on, const tile_batch *batch) {
    const grid &kernel = batch->problem.kernel;
    bool in_chunks = kernel.size[AXIS_ROW] > DIRECT_CHUNK_ROWS || kernel.size[AXIS_COL] > DIRECT_CHUNK_COLS;
    int channels = int(batch->problem.dst.size[AXIS_CHANNEL]) / batch->tiling.channels;
    return launch(on, in_chunks ? direct_sum<T, true> : direct_sum<T, false>, batch->count, THREADS<T>, 0, *batch,
                  channels);
}

} // namespace

cudaError_t launch_direct(const queue *on, const tile_batch *batch) {
    return batch->problem.precision == IMDFT_F64 ? launch_in<double>(on, batch) : launch_in<float>(on, batch);
}
