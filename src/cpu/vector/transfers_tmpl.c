/* Moving lines into and out of strips: transposed when a line's reals are neighbours, by whole vectors when the
 * lines are, and else one real at a time. */
#include "cpu/vector/transpose.h"

enum { ELEMENTS_AHEAD = 10 };

SHARED_INLINE char *strip_of(const struct transfer *transfer, int64_t strip) {
    return transfer->strips + strip * transfer->strip_pitch;
}

SHARED_INLINE void load_piece(const char *const lines[LANES], int64_t first, char *strip, const int32_t *slots) {
    vec columns[PIECE_LANES];
    load_columns(lines, first * REAL_BYTES, columns);
    UNROLLED for (int i = 0; i < PIECE_LANES; i++) * (vec *)(strip + slots[first + i]) = columns[i];
}

/* Here and in storing, the last few reals go with some that are already done. */
static void load_along(const struct transfer *transfer, int64_t index) {
    const char *lines[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) lines[i] = transfer->lines[index * LANES + i];
    char *strip = strip_of(transfer, index);
    const int32_t *slots = transfer->slots;
    int64_t last = transfer->length * transfer->parts - PIECE_LANES;
    for (int64_t first = 0; first < last; first += PIECE_LANES)
        load_piece(lines, first, strip, slots);
    load_piece(lines, last, strip, slots);
}

SHARED_INLINE void store_square(char *const lines[LANES], int64_t first, const char *strip, const int32_t *slots,
                                real scale) {
    const char *rows[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) rows[i] = strip + slots[first + i];
    UNROLLED for (int64_t piece = 0; piece < PIECES; piece++) {
        vec columns[PIECE_LANES];
        load_columns(rows, piece * PIECE_BYTES, columns);
        UNROLLED for (int i = 0; i < PIECE_LANES; i++)
            store_vec(lines[piece * PIECE_LANES + i] + first * REAL_BYTES, columns[i] * scale);
    }
}

static void store_along(const struct transfer *transfer, int64_t index) {
    char *lines[LANES];
    memcpy(lines, transfer->lines + index * LANES, sizeof lines);
    const char *strip = strip_of(transfer, index);
    const int32_t *slots = transfer->slots;
    real scale = (real)transfer->scale;
    int64_t last = transfer->length * transfer->parts - LANES;
    int64_t first = 0;
    for (; scale == 1 && first < last; first += LANES)
        store_square(lines, first, strip, slots, 1);
    for (; first < last + LANES; first += LANES)
        store_square(lines, min64(first, last), strip, slots, scale);
}

SHARED_INLINE void move_vectors(char *elements, vec *vectors, int parts, real scale, bool stores) {
    if (parts == 2 && stores)
        store_complex(elements, scaled(get((struct point *)vectors), scale));
    else if (parts == 2)
        put((struct point *)vectors, load_complex(elements));
    else if (stores)
        store_vec(elements, *vectors * scale);
    else
        *vectors = load_vec(elements);
}

/* The processor does not foresee steps this long, so they are prefetched. */
SHARED_INLINE void move_across(const struct transfer *shared, int64_t strip, int64_t count, int parts, bool stores) {
    const struct transfer transfer = *shared;
    const int64_t strip_bytes = (int64_t)parts * VECTOR_BYTES;
    char *elements = transfer.lines[strip * LANES];
    for (int64_t i = 0; i < transfer.length; i++, elements += transfer.stride) {
        const char *ahead = elements + min64(ELEMENTS_AHEAD, transfer.length - 1 - i) * transfer.stride;
        int64_t slot = transfer.slots[i * parts];
        for (int64_t j = 0; j < count; j++) {
            __builtin_prefetch(ahead + j * strip_bytes);
            move_vectors(elements + j * strip_bytes, (vec *)(strip_of(&transfer, strip + j) + slot), parts,
                         (real)transfer.scale, stores);
        }
        __builtin_prefetch(ahead + count * strip_bytes - 1);
    }
}

SHARED_INLINE void move_singly(const struct transfer *shared, int64_t strip, int parts, bool stores) {
    const struct transfer transfer = *shared;
    char *lines[LANES];
    memcpy(lines, transfer.lines + strip * LANES, sizeof lines);
    for (int64_t i = 0; i < transfer.length; i++)
        UNROLLED for (int part = 0; part < parts; part++) {
            vec *vector = (vec *)(strip_of(&transfer, strip) + transfer.slots[i * parts + part]);
            vec value = stores ? *vector * (real)transfer.scale : (vec){0};
            UNROLLED for (int lane = 0; lane < LANES; lane++) {
                real *element = (real *)(lines[lane] + i * transfer.stride) + part;
                if (stores)
                    *element = value[lane];
                else
                    value[lane] = *element;
            }
            if (!stores)
                *vector = value;
        }
}

/* How many strips, from this one on, have lines that all lie side by side. */
static int64_t count_adjacent(const struct transfer *transfer, int64_t strip) {
    char *const *lines = transfer->lines + strip * LANES;
    int64_t count = 1;
    while (count < (transfer->strip_count - strip) * LANES &&
           lines[count] - lines[0] == count * transfer->parts * REAL_BYTES)
        count++;
    return count / LANES;
}

SHARED_INLINE void move(const struct transfer *transfer, int parts, bool stores) {
    bool is_along = transfer->stride == parts * REAL_BYTES && transfer->length * parts >= LANES;
    for (int64_t strip = 0; strip < transfer->strip_count;) {
        int64_t adjacent = is_along ? 0 : count_adjacent(transfer, strip);
        if (is_along && stores)
            store_along(transfer, strip);
        else if (is_along)
            load_along(transfer, strip);
        else if (adjacent > 0)
            move_across(transfer, strip, adjacent, parts, stores);
        else
            move_singly(transfer, strip, parts, stores);
        strip += max64(adjacent, 1);
    }
}

static void load(const struct transfer *transfer) {
    if (transfer->parts == 2)
        move(transfer, 2, false);
    else
        move(transfer, 1, false);
}

static void store(const struct transfer *transfer) {
    if (transfer->parts == 2)
        move(transfer, 2, true);
    else
        move(transfer, 1, true);
}

SHARED_INLINE void transpose_points(const char *from, char *to) {
    transpose_square(from, sizeof(struct point), to, sizeof(struct point));
    transpose_square(from + VECTOR_BYTES, sizeof(struct point), to + VECTOR_BYTES, sizeof(struct point));
}

static void gather_squares(char *const *strips, int64_t count, int64_t offset, void *across) {
    for (int64_t i = 0; i < count; i++)
        transpose_points(strips[i] + offset, (char *)((struct point *)across + i * LANES));
}

static void scatter_squares(char *const *strips, int64_t count, int64_t offset, const void *across) {
    for (int64_t i = 0; i < count; i++)
        transpose_points((const char *)((const struct point *)across + i * LANES), strips[i] + offset);
}

/* The last squares overlap those before them. */
static void transpose(const char *from, int64_t from_step, char *to, int64_t to_step, int64_t rows, int64_t cols) {
    int64_t side = min64(rows, cols) < LANES ? 1 : LANES;
    for (int64_t i = 0; i < rows; i += side)
        for (int64_t j = 0; j < cols; j += side) {
            int64_t row = min64(i, rows - side);
            int64_t col = min64(j, cols - side);
            const char *source = from + col * from_step + row * REAL_BYTES;
            char *target = to + row * to_step + col * REAL_BYTES;
            if (side == 1)
                memcpy(target, source, sizeof(real));
            else
                transpose_square(source, from_step, target, to_step);
        }
}

const struct transfer_loops OF_VARIANT(transfer_loops) = {load, store, gather_squares, scatter_squares, transpose};
