/* Arithmetic on runs of reals. It is compiled without fused operations, so that it rounds as the rules do. */
#include "cpu/vector/vector.h"

static void scale(char *out, const char *a, const char *b, int64_t count, struct combination constants) {
    (void)b;
    real factor = (real)constants.scale;
    real offset = (real)constants.offset;
    if (offset == 0)
        offset = (real)-0.0; /* which, unlike +0, changes no sum */
    for (int64_t i = 0; i < count * REAL_BYTES; i += VECTOR_BYTES)
        store_vec(out + i, load_vec(a + i) * factor + offset);
}

static void add_scaled(char *out, const char *a, const char *b, int64_t count, struct combination constants) {
    real factor = (real)constants.scale;
    for (int64_t i = 0; i < count * REAL_BYTES; i += VECTOR_BYTES)
        store_vec(out + i, load_vec(a + i) + load_vec(b + i) * factor);
}

static void multiply(char *out, const char *a, const char *b, int64_t count, struct combination constants) {
    real factor = (real)constants.scale;
    for (int64_t i = 0; i < count * REAL_BYTES; i += VECTOR_BYTES)
        store_vec(out + i, load_vec(a + i) * load_vec(b + i) * factor);
}

static void multiply_complex(char *out, const char *a, const char *b, int64_t count, struct combination constants) {
    real factor = (real)constants.scale;
    for (int64_t i = 0; i < count * REAL_BYTES; i += sizeof(struct point)) {
        struct point second = load_complex(b + i);
        store_complex(out + i,
                      scaled(times(load_complex(a + i), constants.conjugate ? conjugate(second) : second), factor));
    }
}

const struct arithmetic_loops OF_VARIANT(arithmetic_loops) = {scale, add_scaled, multiply, multiply_complex};
