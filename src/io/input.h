/* A file being read, as bytes in memory, and what every reader checks. */
#ifndef IMDFT_IO_INPUT_H
#define IMDFT_IO_INPUT_H

#include "core/error.h"
#include "core/grid.h"
#include "core/mat.h"
#include <imdft/io.h>

struct input {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    imdft_read_options options;
    imdft_mat holder; /* owns the bytes: a matrix over them shares its owner */
    bool is_mapped;
};

/* What a reader makes. The matrix starts empty, and the caller releases it after a failure too. */
struct decoded {
    imdft_mat mat;
    imdft_file_info info;
};

/* Needs `path` and `options`. Close it after a failure too. */
imdft_status input_open(struct input *input);
void input_close(struct input *input);

bool input_starts_with(const struct input *input, const char *signature, size_t length);

/* Records "path: message" and gives IMDFT_ERROR_FORMAT. */
#define malformed(input, ...) (record_file_error((input)->path, __VA_ARGS__), IMDFT_ERROR_FORMAT)
void record_file_error(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Refuses sizes that are 0 or that no matrix can have. */
imdft_status input_shape(const struct input *input, const uint64_t sizes[AXIS_COUNT], imdft_type type,
                         struct shape *shape);

/* The product of the counts, as a double so that it cannot overflow. */
double shape_samples(struct shape shape);

/* Refuses a header that promises more bytes after `offset` than there are. */
imdft_status input_check_holds(const struct input *input, size_t offset, double bytes);

double input_byte_limit(const struct input *input);
imdft_status input_check_limit(const struct input *input, struct shape shape);

/* A continuous host matrix, within the limit. */
imdft_status input_allocate(const struct input *input, struct shape shape, imdft_mat *fresh);

/* An unsigned integer of 1 to 8 bytes. */
static inline uint64_t load_unsigned(const uint8_t *bytes, int count, bool big_endian) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    return value;
}

/* A continuous host matrix that owns `base`. After a failure `base` has been released. */
imdft_status own_pixels(void *base, struct shape shape, size_t bytes, buffer_release release, imdft_mat *fresh);
void unmap_buffer(void *base, size_t bytes, int device);

#endif
