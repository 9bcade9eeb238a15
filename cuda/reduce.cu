#include "core/rules/rules.h"
#include "device/launch.cuh"
#include "reduce.h"

namespace {

constexpr int THREADS = 256, PIXELS_A_BLOCK = 16 * THREADS, MOST_PARTS = 1024;

/* An extreme with no index has seen nothing but NaN. */
struct Partial {
    double value;
    int64_t index;
};
constexpr int64_t NO_INDEX = -1;

DEVICE Partial merge(reduction_kind kind, Partial a, Partial b) {
    if (kind == REDUCE_SUM)
        return {a.value + b.value, 0};
    if (a.index == NO_INDEX || b.index == NO_INDEX)
        return a.index == NO_INDEX ? b : a;
    if (a.value == b.value)
        return a.index < b.index ? a : b;
    return (a.value < b.value) == (kind == REDUCE_MINIMUM) ? a : b;
}

/* Thread 0 gets the result. */
DEVICE Partial merge_block(reduction_kind kind, Partial own) {
    __shared__ Partial partials[THREADS];
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x >= half && threadIdx.x < 2 * half)
            partials[threadIdx.x] = own;
        __syncthreads();
        if (threadIdx.x < half)
            own = merge(kind, own, partials[threadIdx.x + half]);
    }
    return own;
}

DEVICE place signal_place(const grid &src, unsigned signal) {
    return {{signal / src.size[AXIS_CHANNEL], 0, 0, signal % src.size[AXIS_CHANNEL]}};
}

__global__ void __launch_bounds__(THREADS)
    reduce_parts(const __grid_constant__ reduction problem, unsigned parts, Partial *partials) {
    const grid &src = problem.src;
    int64_t cols = src.size[AXIS_COL], pixels = src.size[AXIS_ROW] * cols, stride = int64_t(parts) * THREADS;
    int64_t index = int64_t(blockIdx.x % parts) * THREADS + threadIdx.x, down = stride / cols, right = stride % cols;
    place where = signal_place(src, blockIdx.x / parts);
    where.at[AXIS_ROW] = index / cols;
    where.at[AXIS_COL] = index % cols;
    await_earlier_kernels();
    Partial own = {0, NO_INDEX};
    for (; index < pixels; index += stride) {
        double value = load_f64(&src, where).re;
        own = merge(problem.kind, own, {value, isnan(value) ? NO_INDEX : index});
        bool wraps = where.at[AXIS_COL] + right >= cols;
        where.at[AXIS_ROW] += down + wraps;
        where.at[AXIS_COL] += wraps ? right - cols : right;
    }
    own = merge_block(problem.kind, own);
    if (threadIdx.x == 0)
        partials[blockIdx.x] = own;
}

__global__ void __launch_bounds__(THREADS)
    merge_parts(const __grid_constant__ reduction problem, unsigned parts, const Partial *partials) {
    await_earlier_kernels();
    Partial own = {0, NO_INDEX};
    for (unsigned part = threadIdx.x; part < parts; part += THREADS)
        own = merge(problem.kind, own, partials[blockIdx.x * parts + part]);
    own = merge_block(problem.kind, own);
    if (threadIdx.x != 0)
        return;
    place where = signal_place(problem.src, blockIdx.x);
    store_f64(&problem.value, where, {own.index == NO_INDEX ? nan("") : own.value, 0});
    if (problem.kind == REDUCE_SUM || !problem.position.data)
        return;
    int64_t index = max64(own.index, 0), cols = problem.src.size[AXIS_COL];
    store_f64(&problem.position, where, {double(index / cols), 0});
    where.at[AXIS_COL] = 1;
    store_f64(&problem.position, where, {double(index % cols), 0});
}

int64_t signals_of(const grid &src) {
    return src.size[AXIS_PLANE] * src.size[AXIS_CHANNEL];
}

unsigned parts_of(const grid &src) {
    return unsigned(min64(ceil_div(src.size[AXIS_ROW] * src.size[AXIS_COL], PIXELS_A_BLOCK), MOST_PARTS));
}

} // namespace

size_t reduction_scratch_bytes(const reduction *problem) {
    return signals_of(problem->src) * parts_of(problem->src) * sizeof(Partial);
}

cudaError_t launch_reduction(const queue *on, const reduction *problem, void *scratch) {
    auto *partials = static_cast<Partial *>(scratch);
    int64_t signals = signals_of(problem->src);
    unsigned parts = parts_of(problem->src);
    cudaError_t error = launch(on, reduce_parts, signals * parts, THREADS, 0, *problem, parts, partials);
    return error != cudaSuccess ? error : launch(on, merge_parts, signals, THREADS, 0, *problem, parts, partials);
}
