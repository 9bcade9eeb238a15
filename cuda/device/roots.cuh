/* Roots of unity, worked out by the compiler in F64, so that no kernel needs a table set up at run time. */
#ifndef IMDFT_CUDA_DEVICE_ROOTS_CUH
#define IMDFT_CUDA_DEVICE_ROOTS_CUH

#include "device/complex.cuh"

/* exp(-2 pi i k/n). The series only ever sees an eighth of a turn. */
constexpr __host__ __device__ Complex<double> forward_root(int k, int n) {
    int quarters = (8 * k + n) / (2 * n);
    double angle = 1.5707963267948966192 * (4 * k - quarters * n) / n;
    double cosine = 1, sine = 1;
    for (int order = 18; order > 0; order -= 2) {
        cosine = 1 - cosine * angle * angle / (order * (order - 1));
        sine = 1 - sine * angle * angle / (order * (order + 1));
    }
    sine *= angle;
    switch (quarters % 4) {
    case 0: return {cosine, -sine};
    case 1: return {-sine, -cosine};
    case 2: return {-cosine, sine};
    default: return {sine, cosine};
    }
}

/* at[power - 1][k] is exp(-2 pi i k power/N). */
template <class T, int N, int COUNT = N, int POWERS = 1>
struct Roots {
    Complex<T> at[POWERS][COUNT];

    constexpr __host__ __device__ Roots() : at{} {
        for (int power = 1; power <= POWERS; power++)
            for (int k = 0; k < COUNT; k++) {
                Complex<double> root = forward_root(k * power, N);
                at[power - 1][k] = {T(root.re), T(root.im)};
            }
    }
};

/* In device memory, for indices that differ from thread to thread. */
template <class T, int N, int COUNT = N, int POWERS = 1>
static __device__ const Roots<T, N, COUNT, POWERS> ROOTS{};

#endif
