#include "correlate/cufft_tiles.h"
#include "device/pixels.cuh"

namespace {

constexpr int ROWS = CUFFT_TILE_ROW_GRAIN, WARPS = 8;

template <class T, tile_step STEP>
__global__ void __launch_bounds__(WARP *WARPS) step_tiles(const __grid_constant__ tile_batch batch) {
    int width = batch.tiling.cols / 2;
    unsigned across = width / WARP, down = batch.tiling.rows / ROWS;
    unsigned patch = blockIdx.x * WARPS + threadIdx.y, band = patch / across, index = band / down;
    await_earlier_kernels();
    if (index >= batch.count)
        return;
    int x = (patch - band * across) * WARP + threadIdx.x, y = (band - index * down) * ROWS;
    tile tile = tile_at(&batch, index);
    Lattice lattice = {place_moved(tile.origin, y, x), 1, width};
    int64_t points = int64_t(batch.tiling.rows) * width, offset = int64_t(y) * width + x;
    Complex<T> *work = static_cast<Complex<T> *>(batch.work) + index * points + offset;
    const Complex<T> *gains = static_cast<Complex<T> *>(batch.spectra) + tile.spectrum * points + offset;
    Complex<T> v[ROWS];
    auto part = [&](int row, int half) -> T & { return half ? v[row].im : v[row].re; };
    if (STEP == SCATTER_TILES && (y >= tile.result_rows || x >= tile.result_cols))
        return;

    double turns = double(x) / (2 * width);
    Complex<T> weight = {T(cospi(turns)), T(sinpi(turns))};
    if (STEP == GATHER_TILES)
        load_lattice<ROWS, 2, T>(batch.problem, lattice, ROWS,
                                 [&](int row, int half, T sample) { part(row, half) = sample; });
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        int64_t at = int64_t(row) * width;
        if (STEP == GATHER_TILES)
            v[row] = v[row] * weight;
        else if (STEP == SCATTER_TILES)
            v[row] = work[at] * conj(weight);
        else
            v[row] = batch.makes_spectra ? conj(work[at]) * (T(1) / T(points)) : work[at] * gains[at];
    }
    if (STEP == SCATTER_TILES) {
        store_lattice<ROWS, 2>(batch.problem, lattice, tile.result_rows - y, tile.result_cols - x, part);
    } else {
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            work[int64_t(row) * width] = v[row];
    }
}

template <class T>
auto kernel_for(tile_step step) {
    return step == GATHER_TILES    ? step_tiles<T, GATHER_TILES>
           : step == SCATTER_TILES ? step_tiles<T, SCATTER_TILES>
                                   : step_tiles<T, MULTIPLY_TILES>;
}

} // namespace

cudaError_t launch_tile_step(const queue *on, const tile_batch *batch, tile_step step) {
    int64_t patches = batch->count * (batch->tiling.rows / ROWS) * (batch->tiling.cols / CUFFT_TILE_COL_GRAIN);
    return launch(on, batch->problem.precision == IMDFT_F64 ? kernel_for<double>(step) : kernel_for<float>(step),
                  ceil_div(patches, WARPS), dim3(WARP, WARPS), 0, *batch);
}
