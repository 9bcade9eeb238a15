#include "cpu/vector/vector.h"

const struct vector_loops OF_VARIANT(loops) = {
    .precision = PRECISION,
    .real_bytes = sizeof(real),
    .lanes = LANES,
    .vector_bytes = VECTOR_BYTES,
    .point_bytes = sizeof(struct point),
    .fft = &OF_VARIANT(fft_loops),
    .points = &OF_VARIANT(point_loops),
    .transfers = &OF_VARIANT(transfer_loops),
    .samples = &OF_VARIANT(sample_loops),
    .arithmetic = &OF_VARIANT(arithmetic_loops),
};
