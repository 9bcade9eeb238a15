/* Each thread keeps four independent loads in flight, so that all three passes run at the speed of memory. */
#include "baseline_kernels.h"

namespace {

constexpr int EACH = 4, WIDE = 64, HIGH = 4, THREADS = WIDE * HIGH;

template <class T, int COUNT>
struct alignas(COUNT * sizeof(T) < 16 ? COUNT * sizeof(T) : 16) Group {
    T at[COUNT];
};

template <class T>
__device__ T *row_of(const imdft_mat &image, int row) {
    return reinterpret_cast<T *>(static_cast<char *>(image.data) + row * int64_t(image.step));
}

template <class T>
__device__ T *tile_row(const baseline_tiles &tiles, int row) {
    return static_cast<T *>(tiles.samples) + (int64_t(blockIdx.z) * tiles.rows + row) * tiles.cols;
}

template <class T>
__global__ void gather(imdft_mat src, baseline_tiles tiles) {
    int row = blockIdx.y * HIGH + threadIdx.y, col = (blockIdx.x * WIDE + threadIdx.x) * EACH;
    if (row >= tiles.rows || col >= tiles.cols)
        return;
    int y = blockIdx.z / tiles.across * tiles.kept_rows + row - tiles.top;
    int x = blockIdx.z % tiles.across * tiles.kept_cols + col - tiles.left;
    const T *__restrict__ from = row_of<T>(src, y) + x;
    Group<T, EACH> group;
    for (int i = 0; i < EACH; i++)
        group.at[i] = unsigned(y) < unsigned(src.rows) && unsigned(x + i) < unsigned(src.cols) ? from[i] : 0;
    *reinterpret_cast<Group<T, EACH> *>(tile_row<T>(tiles, row) + col) = group;
}

template <class T>
__global__ void multiply(baseline_tiles tiles, int bins, T scale) {
    auto *spectrum = static_cast<Group<T, 2> *>(tiles.spectra) + int64_t(blockIdx.y) * bins;
    auto *gains = static_cast<const Group<T, 2> *>(tiles.kernel_spectrum);
    int first = blockIdx.x * THREADS * EACH + threadIdx.x;
    Group<T, 2> products[EACH];
    for (int i = 0; i < EACH; i++) {
        int bin = min(first + i * THREADS, bins - 1);
        Group<T, 2> a = spectrum[bin], b = gains[bin];
        products[i] = {(a.at[0] * b.at[0] + a.at[1] * b.at[1]) * scale,
                       (a.at[1] * b.at[0] - a.at[0] * b.at[1]) * scale};
    }
    for (int i = 0; i < EACH; i++)
        if (first + i * THREADS < bins)
            spectrum[first + i * THREADS] = products[i];
}

template <class T>
__global__ void scatter(baseline_tiles tiles, imdft_mat dst) {
    int row = blockIdx.y * HIGH + threadIdx.y, col = blockIdx.x * WIDE * EACH + threadIdx.x;
    int y = blockIdx.z / tiles.across * tiles.kept_rows + row, x = blockIdx.z % tiles.across * tiles.kept_cols;
    if (row >= tiles.kept_rows || y >= dst.rows)
        return;
    int width = min(tiles.kept_cols, dst.cols - x);
    T values[EACH];
    for (int i = 0; i < EACH; i++)
        values[i] = col + i * WIDE < width ? tile_row<T>(tiles, row)[col + i * WIDE] : 0;
    for (int i = 0; i < EACH; i++)
        if (col + i * WIDE < width)
            row_of<T>(dst, y)[x + col + i * WIDE] = values[i];
}

dim3 blocks_over(int rows, int cols, int count) {
    return dim3((cols + WIDE * EACH - 1) / (WIDE * EACH), (rows + HIGH - 1) / HIGH, count);
}

} // namespace

void baseline_gather(const imdft_mat *src, const baseline_tiles *tiles) {
    auto kernel = src->type == IMDFT_F64 ? gather<double> : gather<float>;
    kernel<<<blocks_over(tiles->rows, tiles->cols, tiles->count), dim3(WIDE, HIGH)>>>(*src, *tiles);
}

void baseline_multiply(imdft_type precision, const baseline_tiles *tiles) {
    int bins = tiles->rows * (tiles->cols / 2 + 1);
    dim3 blocks((bins + THREADS * EACH - 1) / (THREADS * EACH), tiles->count);
    double scale = 1.0 / tiles->rows / tiles->cols;
    if (precision == IMDFT_F64)
        multiply<<<blocks, THREADS>>>(*tiles, bins, scale);
    else
        multiply<<<blocks, THREADS>>>(*tiles, bins, float(scale));
}

void baseline_scatter(const baseline_tiles *tiles, const imdft_mat *dst) {
    auto kernel = dst->type == IMDFT_F64 ? scatter<double> : scatter<float>;
    kernel<<<blocks_over(tiles->kept_rows, tiles->kept_cols, tiles->count), dim3(WIDE, HIGH)>>>(*tiles, *dst);
}
