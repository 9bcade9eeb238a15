/* Between U8 and F32 by AVX2's own widening and saturating instructions, which compilers do not find. Both return
 * false, having done nothing, where they do not apply. The last block overlaps the one before it. */
#ifndef IMDFT_CPU_VECTOR_BYTES_H
#define IMDFT_CPU_VECTOR_BYTES_H

#include "cpu/vector/vector.h"

#if defined(__AVX2__) && REAL_BITS == 32
#include <immintrin.h>

enum { BYTE_BLOCK = 32 };

SHARED_INLINE bool widen_bytes(const char *bytes, float *reals, int64_t count) {
    if (count < BYTE_BLOCK)
        return false;
    for (int64_t next = 0; next < count; next += BYTE_BLOCK) {
        int64_t first = min64(next, count - BYTE_BLOCK);
        UNROLLED for (int64_t i = 0; i < BYTE_BLOCK; i += 8) _mm256_storeu_ps(
            reals + first + i,
            _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(bytes + first + i)))));
    }
    return true;
}

/* NaN passes the minimum and becomes the lowest integer, which saturates to 0. */
SHARED_INLINE __m256i rounded_below_256(const float *reals) {
    return _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(UINT8_MAX), _mm256_loadu_ps(reals)));
}

SHARED_INLINE bool narrow_to_bytes(const float *reals, char *bytes, int64_t count) {
    if (count < BYTE_BLOCK)
        return false;
    for (int64_t next = 0; next < count; next += BYTE_BLOCK) {
        int64_t first = min64(next, count - BYTE_BLOCK);
        __m256i low = _mm256_packs_epi32(rounded_below_256(reals + first), rounded_below_256(reals + first + 8));
        __m256i high = _mm256_packs_epi32(rounded_below_256(reals + first + 16), rounded_below_256(reals + first + 24));
        __m256i in_order =
            _mm256_permutevar8x32_epi32(_mm256_packus_epi16(low, high), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        _mm256_storeu_si256((void *)(bytes + first), in_order);
    }
    return true;
}

#else
#define widen_bytes(bytes, reals, count) false
#define narrow_to_bytes(reals, bytes, count) false
#endif

#endif
