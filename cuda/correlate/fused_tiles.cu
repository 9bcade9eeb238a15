/* The folded tile is 32 DOWN x 32 ACROSS complex points, and its transform has three steps of 32 points a thread:
 *     outer:  length 32 down the columns, on every DOWN-th row
 *     middle: DOWN x ACROSS, which ends the columns and begins the rows
 *     inner:  length 32 along the rows
 * Only the first exchange crosses warps. The spectrum stays in the order in which the inner step leaves it. */
#include "correlate/fused_tiles.h"
#include "device/pixels.cuh"
#include "device/register_dft.cuh"

namespace {

using Point = Complex<float>;
constexpr int POINTS = FUSED_POINTS;

struct alignas(16) Pair {
    Point first, second;
};

/* Bin k of the short transform along the row, at this lane's column; the fold's weight for the lane is in it. */
template <int ACROSS>
DEVICE Point row_twiddle(int k, int lane) {
    constexpr int CIRCLE = 4 * POINTS * ACROSS;
    return ROOTS<float, CIRCLE>.at[0][unsigned(lane * (4 * k - 1)) % CIRCLE];
}

template <int DOWN, int ACROSS, int SIGN>
DEVICE void twiddle_columns(Point *group, int outer_bin) {
#pragma unroll
    for (int y = 1; y < DOWN; y++) {
        Point twiddle = directed<SIGN>(ROOTS<float, POINTS * DOWN>.at[0][y * outer_bin]);
#pragma unroll
        for (int x = 0; x < ACROSS; x++)
            group[y * ACROSS + x] = group[y * ACROSS + x] * twiddle;
    }
}

template <int ACROSS, int SIGN>
DEVICE void weigh_fold(Point *row) {
    constexpr Roots<float, 4 * ACROSS> roots{};
#pragma unroll
    for (int x = 1; x < ACROSS; x++)
        row[x] = row[x] * directed<-SIGN>(roots.at[0][x]);
}

template <int ACROSS, int SIGN>
DEVICE void middle_of_row(Point *row, const Point *twiddles) {
    if (SIGN == FORWARD) {
        weigh_fold<ACROSS, SIGN>(row);
        register_dft<ACROSS, SIGN>(row);
    }
#pragma unroll
    for (int k = 0; k < ACROSS; k++)
        row[k] = row[k] * directed<SIGN>(twiddles[k]);
    if (SIGN == INVERSE) {
        register_dft<ACROSS, SIGN>(row);
        weigh_fold<ACROSS, SIGN>(row);
    }
}

template <int DOWN, int ACROSS, int SIGN>
DEVICE void middle_step(Point *v, int warp, int lane) {
    constexpr int GROUP = DOWN * ACROSS;
    Point twiddles[ACROSS];
#pragma unroll
    for (int k = 0; k < ACROSS; k++)
        twiddles[k] = row_twiddle<ACROSS>(k, lane);
#pragma unroll
    for (int first = 0; first < POINTS; first += GROUP) {
        int outer_bin = warp * (POINTS / GROUP) + first / GROUP;
        if (SIGN == FORWARD)
            twiddle_columns<DOWN, ACROSS, SIGN>(v + first, outer_bin);
#pragma unroll
        for (int x = 0; x < ACROSS; x++)
            register_dft<DOWN, SIGN, ACROSS>(v + first + x);
#pragma unroll
        for (int y = 0; y < DOWN; y++)
            middle_of_row<ACROSS, SIGN>(v + first + y * ACROSS, twiddles);
        if (SIGN == INVERSE)
            twiddle_columns<DOWN, ACROSS, SIGN>(v + first, outer_bin);
    }
}

template <int STRIDE>
DEVICE void write_column(Point *column, const Point *v) {
#pragma unroll
    for (int i = 0; i < POINTS; i++)
        column[i * STRIDE * FUSED_SHARED_ROW] = v[i];
}

template <int STRIDE>
DEVICE void read_column(const Point *column, Point *v) {
#pragma unroll
    for (int i = 0; i < POINTS; i++)
        v[i] = column[i * STRIDE * FUSED_SHARED_ROW];
}

template <int STRIDE>
DEVICE void write_pairs(Pair *pairs, const Point *v) {
#pragma unroll
    for (int i = 0; i < POINTS / 2; i++)
        pairs[i * STRIDE] = {v[2 * i], v[2 * i + 1]};
}

template <int STRIDE, class Use>
DEVICE void read_pairs(const Pair *pairs, Use use) {
#pragma unroll
    for (int i = 0; i < POINTS / 2; i++) {
        Pair pair = pairs[i * STRIDE];
        use(2 * i, pair.first);
        use(2 * i + 1, pair.second);
    }
}

template <int DOWN, int ACROSS>
__global__ void __launch_bounds__(WARP *DOWN *ACROSS, FUSED_RESIDENT_WARPS / (DOWN * ACROSS))
    fused_tile(const __grid_constant__ tile_batch batch, unsigned first_wave) {
    constexpr int WARPS = DOWN * ACROSS, THREADS = WARP * WARPS;
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    Point *shared = dynamic_shared<Point>();
    Point *outer_column = shared + warp * FUSED_SHARED_ROW + lane;
    Point *middle_column = shared + warp * POINTS * FUSED_SHARED_ROW + lane;
    Pair *inner_row = reinterpret_cast<Pair *>(shared + threadIdx.x * FUSED_SHARED_ROW);

    tile tile = tile_at(&batch, blockIdx.x);
    int y = warp / ACROSS, x = warp % ACROSS * WARP + lane;
    Lattice lattice = {place_moved(tile.origin, y, x), DOWN, POINTS * ACROSS};
    Pair *spectrum = static_cast<Pair *>(batch.spectra) + tile.spectrum * (THREADS * POINTS / 2) + threadIdx.x;
    Point v[POINTS];
    auto part = [&](int row, int half) -> float & { return half ? v[row].im : v[row].re; };

    /* The first blocks may be here while the last kernel is still running, with the memory idle. */
    for (int half = 0; half < 2 && blockIdx.x < first_wave; half++)
        prefetch_source(batch.problem,
                        place_moved(tile.origin, y + lane * DOWN, x - lane + WARP / 2 + half * lattice.col_step));
    await_earlier_kernels();
    admit_next_kernel();
    load_lattice<POINTS, 2, float>(batch.problem, lattice, POINTS,
                                   [&](int row, int half, float sample) { part(row, half) = sample; });
    register_dft<POINTS, FORWARD>(v);
    if (WARPS > 1) {
        write_column<WARPS>(outer_column, v);
        __syncthreads();
        read_column<1>(middle_column, v);
    }
    middle_step<DOWN, ACROSS, FORWARD>(v, warp, lane);
    write_column<1>(middle_column, v);
    __syncwarp();
    read_pairs<1>(inner_row, [&](int i, Point point) { v[i] = point; });
    register_dft<POINTS, FORWARD>(v);

    if (batch.makes_spectra) {
#pragma unroll
        for (int i = 0; i < POINTS; i++)
            v[i] = conj(v[i]) * (1.0F / (THREADS * POINTS));
        write_pairs<THREADS>(spectrum, v);
        return;
    }
    read_pairs<THREADS>(spectrum, [&](int i, Point gain) { v[i] = v[i] * gain; });

    register_dft<POINTS, INVERSE>(v);
    write_pairs<1>(inner_row, v);
    __syncwarp();
    read_column<1>(middle_column, v);
    middle_step<DOWN, ACROSS, INVERSE>(v, warp, lane);
    if (WARPS > 1) {
        write_column<1>(middle_column, v);
        __syncthreads();
        read_column<WARPS>(outer_column, v);
    }
    register_dft<POINTS, INVERSE>(v);
    store_lattice<POINTS, 2>(batch.problem, lattice, tile.result_rows - y, tile.result_cols - x, part);
}

template <int ROWS, int COLS>
cudaError_t launch_size(const queue *on, const tile_batch *batch) {
    constexpr int DOWN = ROWS / POINTS, ACROSS = COLS / 2 / POINTS;
    return launch(on, fused_tile<DOWN, ACROSS>, batch->count, WARP * DOWN * ACROSS, fused_tile_shared_bytes(ROWS, COLS),
                  *batch, unsigned(fused_tiles_in_a_wave(on, ROWS, COLS)));
}

} // namespace

cudaError_t launch_fused_tiles(const queue *on, const tile_batch *batch) {
#define LAUNCH_IF_CHOSEN(ROWS, COLS, ...)                                                                              \
    if (batch->tiling.rows == ROWS && batch->tiling.cols == COLS)                                                      \
        return launch_size<ROWS, COLS>(on, batch);
    FOR_EACH_FUSED_TILE(LAUNCH_IF_CHOSEN)
    return cudaErrorInvalidValue;
}
