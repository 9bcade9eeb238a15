/* The transform of an array that one thread holds in registers, in natural order, for N = 2^a 3^b 5^c.
 * Every loop unrolls, so the roots become constants and the reorderings cost nothing. */
#ifndef IMDFT_CUDA_DEVICE_REGISTER_DFT_CUH
#define IMDFT_CUDA_DEVICE_REGISTER_DFT_CUH

#include "device/roots.cuh"

/* Transforms v[0], v[STRIDE], ... v[(N - 1) STRIDE]. */
template <int N, int SIGN, int STRIDE = 1, class T>
DEVICE void register_dft(Complex<T> *v);

template <int N, int SIGN, class T>
DEVICE void dft_by_halves(Complex<T> *v) {
    constexpr Roots<T, N, N / 2> roots{};
    register_dft<N / 2, SIGN, 2>(v);
    register_dft<N / 2, SIGN, 2>(v + 1);
    Complex<T> joined[N];
#pragma unroll
    for (int k = 0; k < N / 2; k++) {
        Complex<T> even = v[2 * k], odd = v[2 * k + 1], w = directed<SIGN>(roots.at[0][k]);
        if (k == 0 || 4 * k == N) {
            odd = k == 0 ? odd : quarter_turn<SIGN>(odd);
            joined[k] = even + odd;
            joined[k + N / 2] = even - odd;
        } else { /* six fused multiply-adds in place of eight operations */
            Complex<T> sum = {fma(w.re, odd.re, fma(-w.im, odd.im, even.re)),
                              fma(w.re, odd.im, fma(w.im, odd.re, even.im))};
            joined[k] = sum;
            joined[k + N / 2] = {fma(T(2), even.re, -sum.re), fma(T(2), even.im, -sum.im)};
        }
    }
#pragma unroll
    for (int k = 0; k < N; k++)
        v[k] = joined[k];
}

/* Bins k and N - k share the sums and differences of samples j and N - j. */
template <int N, int SIGN, class T>
DEVICE void dft_of_odd_prime(Complex<T> *v) {
    constexpr Roots<T, N> roots{};
    Complex<T> first = v[0], sums[N / 2], differences[N / 2];
#pragma unroll
    for (int j = 1; j <= N / 2; j++) {
        sums[j - 1] = v[j] + v[N - j];
        differences[j - 1] = v[j] - v[N - j];
        v[0] = v[0] + sums[j - 1];
    }
#pragma unroll
    for (int k = 1; k <= N / 2; k++) {
        Complex<T> cosines = first + sums[0] * roots.at[0][k].re, sines = differences[0] * -roots.at[0][k].im;
#pragma unroll
        for (int j = 2; j <= N / 2; j++) {
            cosines = cosines + sums[j - 1] * roots.at[0][j * k % N].re;
            sines = sines - differences[j - 1] * roots.at[0][j * k % N].im;
        }
        v[k] = cosines + quarter_turn<SIGN>(sines);
        v[N - k] = cosines - quarter_turn<SIGN>(sines);
    }
}

/* As an A x B matrix. Coprime factors need no twiddles (Good and Thomas). */
template <int A, int B, bool COPRIME, int SIGN, class T>
DEVICE void dft_by_factors(Complex<T> *v) {
    constexpr int N = A * B;
    constexpr Roots<T, N> roots{};
    Complex<T> matrix[N];
#pragma unroll
    for (int i = 0; i < N; i++)
        matrix[i] = v[COPRIME ? (i / B * B + i % B * A) % N : i];
#pragma unroll
    for (int b = 0; b < B; b++)
        register_dft<A, SIGN, B>(matrix + b);
#pragma unroll
    for (int i = 0; i < N; i++)
        if (!COPRIME && i / B * (i % B) != 0)
            matrix[i] = matrix[i] * directed<SIGN>(roots.at[0][i / B * (i % B)]);
#pragma unroll
    for (int a = 0; a < A; a++)
        register_dft<B, SIGN>(matrix + a * B);
#pragma unroll
    for (int k = 0; k < N; k++)
        v[k] = matrix[k % A * B + (COPRIME ? k % B : k / A)];
}

constexpr __host__ __device__ int power_within(int n, int prime) {
    return n % prime == 0 ? prime * power_within(n / prime, prime) : 1;
}

template <int N, int SIGN, int STRIDE, class T>
DEVICE void register_dft(Complex<T> *v) {
    if constexpr (N > 1) {
        constexpr int PRIME = N % 2 == 0 ? 2 : N % 3 == 0 ? 3 : 5, POWER = power_within(N, PRIME);
        static_assert(POWER > 1, "the length has a prime factor above 5");
        Complex<T> line[N];
#pragma unroll
        for (int i = 0; i < N; i++)
            line[i] = v[i * STRIDE];
        if constexpr (POWER < N)
            dft_by_factors<POWER, N / POWER, true, SIGN>(line);
        else if constexpr (PRIME == 2)
            dft_by_halves<N, SIGN>(line);
        else if constexpr (PRIME == N)
            dft_of_odd_prime<N, SIGN>(line);
        else
            dft_by_factors<PRIME, N / PRIME, false, SIGN>(line);
#pragma unroll
        for (int i = 0; i < N; i++)
            v[i * STRIDE] = line[i];
    }
}

#endif
