/* Small functions that C and CUDA kernels share, so that both back ends follow one rule. */
#ifndef IMDFT_CORE_INLINE_H
#define IMDFT_CORE_INLINE_H

#include <stdint.h>

#ifdef __CUDACC__
#define SHARED_INLINE static __host__ __device__ __forceinline__
#else
#define SHARED_INLINE static inline __attribute__((always_inline, unused))
#endif

SHARED_INLINE int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

SHARED_INLINE int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

SHARED_INLINE int64_t ceil_div(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

SHARED_INLINE int64_t round_up(int64_t a, int64_t multiple) {
    return ceil_div(a, multiple) * multiple;
}

#endif
