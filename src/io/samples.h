/* Samples as files store them, in any byte order and memory order, and their way into a matrix. */
#ifndef IMDFT_IO_SAMPLES_H
#define IMDFT_IO_SAMPLES_H

#include "io/input.h"

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* The letters are NumPy's. */
enum sample_kind {
    SAMPLE_BOOL = 'b',
    SAMPLE_UNSIGNED = 'u',
    SAMPLE_SIGNED = 'i',
    SAMPLE_FLOAT = 'f',
    SAMPLE_COMPLEX = 'c'
};

struct sample_format {
    enum sample_kind kind;
    int bytes;
    bool big_endian;
};

/* How this machine stores a type. */
struct sample_format sample_format_of(imdft_type type);

/* The type that these samples become if their values allow. Refuses, by name, a format that has none. */
imdft_status sample_type(const struct input *input, struct sample_format format, imdft_type *type);

/* Whether a matrix can use such samples as they are. */
bool sample_format_is_ours(struct sample_format format, imdft_type type);

struct stored_samples {
    const uint8_t *first;
    struct sample_format format;
    struct shape shape;          /* with the type that sample_type gave */
    ptrdiff_t steps[AXIS_COUNT]; /* in bytes, of either sign */
};

/* With channels fastest and no gaps. The caller has checked that so many bytes exist. */
struct stored_samples dense_samples(const void *first, struct sample_format format, struct shape shape);

/* Wide integers become S32 if all fit, else F64 if that holds each exactly, and are otherwise refused. */
imdft_status samples_to_mat(const struct input *input, const struct stored_samples *samples, imdft_mat *fresh);

#endif
