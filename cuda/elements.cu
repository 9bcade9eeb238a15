#include "core/rules/rules.h"
#include "device/launch.cuh"
#include "elements.h"

namespace {

constexpr int THREADS = 256, ROWS_A_THREAD = 4;

template <rule RULE, bool IN_DOUBLE>
DEVICE auto evaluate(const element_job *job, place where) {
#define EVALUATE_IF_CHOSEN(name)                                                                                       \
    if constexpr (RULE == RULE_##name && IN_DOUBLE)                                                                    \
        return rule_##name##_f64(job, where);                                                                          \
    else if constexpr (RULE == RULE_##name)                                                                            \
        return rule_##name##_f32(job, where);
    FOR_EACH_RULE(EVALUATE_IF_CHOSEN)
}

DEVICE void store(const grid *dst, place where, number_f32 value) {
    store_f32(dst, where, value);
}

DEVICE void store(const grid *dst, place where, number_f64 value) {
    store_f64(dst, where, value);
}

/* Several loads in flight pay only where a rule does little else; the rest stay rolled up and small. */
constexpr __host__ __device__ int rows_at_once(rule of) {
    return of == RULE_convert || of == RULE_product ? ROWS_A_THREAD : 1;
}

template <rule RULE, bool IN_DOUBLE>
__global__ void __launch_bounds__(THREADS)
    apply(const __grid_constant__ element_job job, unsigned across, unsigned down) {
    constexpr int AT_ONCE = rows_at_once(RULE);
    const int64_t *size = job.dst.size;
    unsigned band = blockIdx.x / across, plane = band / down;
    int64_t sample = int64_t(blockIdx.x - band * across) * blockDim.x + threadIdx.x, channels = size[AXIS_CHANNEL];
    int64_t col = channels == 1 ? sample : sample / channels;
    int64_t first_row = int64_t(band - plane * down) * blockDim.y * ROWS_A_THREAD + threadIdx.y;
    auto place_of = [&](int i) { return place{{plane, first_row + i * blockDim.y, col, sample - col * channels}}; };
    await_earlier_kernels();
    if (col >= size[AXIS_COL])
        return;
#pragma unroll 1
    for (int first = 0; first < ROWS_A_THREAD; first += AT_ONCE) {
        decltype(evaluate<RULE, IN_DOUBLE>(&job, {})) values[AT_ONCE];
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++)
            if (place_of(first + i).at[AXIS_ROW] < size[AXIS_ROW])
                values[i] = evaluate<RULE, IN_DOUBLE>(&job, place_of(first + i));
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++)
            if (place_of(first + i).at[AXIS_ROW] < size[AXIS_ROW])
                store(&job.dst, place_of(first + i), values[i]);
    }
}

bool runs_down_columns(const grid &image) {
    return image.size[AXIS_ROW] > 1 && image.stride[AXIS_ROW] > 0 && image.stride[AXIS_ROW] < image.stride[AXIS_COL];
}

/* Narrow blocks for narrow images, and for a transpose, so that both sides use whole sectors. */
dim3 block_shape(const element_job &job) {
    constexpr int TRANSPOSING_WIDTH = 8;
    int64_t samples = job.dst.size[AXIS_COL] * job.dst.size[AXIS_CHANNEL];
    unsigned width = runs_down_columns(job.dst) || runs_down_columns(job.in[0]) ? TRANSPOSING_WIDTH : THREADS;
    while (width >= 2 * samples)
        width /= 2;
    return {width, THREADS / width};
}

} // namespace

cudaError_t launch_elements(const queue *on, const element_job *job) {
#define BOTH_PRECISIONS(name) {apply<RULE_##name, false>, apply<RULE_##name, true>},
    static void (*const kernels[][2])(element_job, unsigned, unsigned) = {FOR_EACH_RULE(BOTH_PRECISIONS)};
    const int64_t *size = job->dst.size;
    dim3 block = block_shape(*job);
    int64_t across = ceil_div(size[AXIS_COL] * size[AXIS_CHANNEL], block.x);
    int64_t down = ceil_div(size[AXIS_ROW], block.y * ROWS_A_THREAD);
    return launch(on, kernels[job->rule][job->in_double], across * down * size[AXIS_PLANE], block, 0, *job,
                  unsigned(across), unsigned(down));
}

cudaError_t kernel_architecture(int *architecture) {
    cudaFuncAttributes attributes = {};
    cudaError_t error = cudaFuncGetAttributes(&attributes, apply<RULE_fill, false>);
    *architecture = attributes.ptxVersion;
    return error;
}
