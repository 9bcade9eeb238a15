#include "device/launch.cuh"
#include "parcel.h"
#include <string.h>

namespace {

/* Arguments are read one address at a time, so short blocks on many multiprocessors are quickest. */
constexpr int THREADS = 128;

template <int CAPACITY>
struct Parcel {
    char bytes[CAPACITY];
};

template <int CAPACITY>
__global__ void unpack(const __grid_constant__ Parcel<CAPACITY> parcel, int count, char *dst) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    await_earlier_kernels();
    if (i < count)
        dst[i] = parcel.bytes[i];
}

template <int CAPACITY>
cudaError_t send(const queue *on, const char *bytes, int count, char *dst) {
    Parcel<CAPACITY> parcel = {};
    memcpy(parcel.bytes, bytes, count);
    return launch(on, unpack<CAPACITY>, (count + THREADS - 1) / THREADS, THREADS, 0, parcel, count, dst);
}

} // namespace

cudaError_t launch_parcel(const queue *on, const char *bytes, int count, char *dst) {
    return count <= SMALL_PARCEL_BYTES ? send<SMALL_PARCEL_BYTES>(on, bytes, count, dst)
                                       : send<PARCEL_BYTES>(on, bytes, count, dst);
}
