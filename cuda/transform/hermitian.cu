#include "core/rules/ccs.h"
#include "device/launch.cuh"
#include "transform/hermitian.h"

namespace {

constexpr int THREADS = 64;

template <class T, class Index>
__global__ void __launch_bounds__(THREADS)
    make_hermitian(const __grid_constant__ grid ends, const __grid_constant__ spectrum_form form) {
    Index index = Index(blockIdx.x) * THREADS + threadIdx.x;
    place bin;
#pragma unroll
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        bin.at[axis] = index % Index(ends.size[axis]);
        index /= Index(ends.size[axis]);
    }
    auto *own = reinterpret_cast<Complex<T> *>(grid_at(&ends, bin));
    auto *mirror = reinterpret_cast<Complex<T> *>(grid_at(&ends, mirror_bin(&form, bin)));
    await_earlier_kernels();
    if (index != 0 || mirror < own)
        return;
    Complex<T> mean = mirror == own ? Complex<T>{own->re, 0} : *own * T(0.5) + conj(*mirror) * T(0.5);
    *mirror = conj(mean);
    *own = mean;
}

template <class T>
cudaError_t launch_in(const queue *on, const grid &ends, const spectrum_form &form) {
    int64_t count = grid_count(&ends);
    return launch(on, count <= INT_MAX ? make_hermitian<T, uint32_t> : make_hermitian<T, uint64_t>,
                  ceil_div(count, THREADS), THREADS, 0, ends, form);
}

} // namespace

cudaError_t launch_make_hermitian(const queue *on, const grid *ends, const spectrum_form *form) {
    return type_is_double(ends->type) ? launch_in<double>(on, *ends, *form) : launch_in<float>(on, *ends, *form);
}
