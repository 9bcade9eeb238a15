/* Transposing a square of LANES x LANES reals. Shuffles are cheap only within the 16-byte pieces of a vector, so the
 * loads put the pieces in place. */
#ifndef IMDFT_CPU_VECTOR_TRANSPOSE_H
#define IMDFT_CPU_VECTOR_TRANSPOSE_H

#include "cpu/vector/vector.h"
#include <string.h>

#define PIECE_BYTES 16
#define PIECE_LANES (PIECE_BYTES * 8 / REAL_BITS)
#define PIECES (VECTOR_BYTES / PIECE_BYTES)

#define ZIP_LOW(i) ((i) / PIECE_LANES * PIECE_LANES + (i) % PIECE_LANES / 2 + (i) % 2 * LANES)
#define ZIP_HIGH(i) (ZIP_LOW(i) + PIECE_LANES / 2)

#if PIECES > 1 && defined(__AVX__)
#include <immintrin.h>
#endif

SHARED_INLINE vec join_pieces(const char *const pieces[PIECES]) {
#if PIECES == 2 && defined(__AVX__)
    return (vec)_mm256_loadu2_m128((const float *)pieces[1], (const float *)pieces[0]);
#elif PIECES == 4 && defined(__AVX512F__)
    __m512 joined = _mm512_castps128_ps512(_mm_loadu_ps((const float *)pieces[0]));
    joined = _mm512_insertf32x4(joined, _mm_loadu_ps((const float *)pieces[1]), 1);
    joined = _mm512_insertf32x4(joined, _mm_loadu_ps((const float *)pieces[2]), 2);
    return (vec)_mm512_insertf32x4(joined, _mm_loadu_ps((const float *)pieces[3]), 3);
#else
    vec joined;
    UNROLLED for (int64_t i = 0; i < PIECES; i++) memcpy((char *)&joined + i * PIECE_BYTES, pieces[i], PIECE_BYTES);
    return joined;
#endif
}

/* The PIECE_LANES columns that start `offset` bytes into each row. */
SHARED_INLINE void load_columns(const char *const rows[LANES], int64_t offset, vec columns[PIECE_LANES]) {
    UNROLLED for (int i = 0; i < PIECE_LANES; i++) {
        const char *pieces[PIECES];
        UNROLLED for (int piece = 0; piece < PIECES; piece++) pieces[piece] = rows[piece * PIECE_LANES + i] + offset;
        columns[i] = join_pieces(pieces);
    }
    UNROLLED for (int round = 1; round < PIECE_LANES; round *= 2) {
        vec zipped[PIECE_LANES];
        UNROLLED for (int64_t i = 0; i < PIECE_LANES / 2; i++) {
            zipped[2 * i] = SHUFFLE(columns[i], columns[i + PIECE_LANES / 2], ZIP_LOW);
            zipped[2 * i + 1] = SHUFFLE(columns[i], columns[i + PIECE_LANES / 2], ZIP_HIGH);
        }
        UNROLLED for (int i = 0; i < PIECE_LANES; i++) columns[i] = zipped[i];
    }
}

/* Between squares whose rows are evenly spaced, by a number of bytes. */
SHARED_INLINE void transpose_square(const char *from, int64_t from_step, char *to, int64_t to_step) {
    const char *rows[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) rows[i] = from + i * from_step;
    UNROLLED for (int64_t piece = 0; piece < PIECES; piece++) {
        vec columns[PIECE_LANES];
        load_columns(rows, piece * PIECE_BYTES, columns);
        UNROLLED for (int i = 0; i < PIECE_LANES; i++) store_vec(to + (piece * PIECE_LANES + i) * to_step, columns[i]);
    }
}

#endif
