#include "io/input.h"

#include "core/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Above this a file is mapped, so that refusing it by its header costs no memory. */
enum { LARGEST_LOADED_FILE = 16 << 20, FIRST_PIPE_BYTES = 1 << 16 };

double input_byte_limit(const struct input *input) {
    return input->options.max_bytes ? (double)input->options.max_bytes : 4.0 * (1 << 30);
}

void record_file_error(const char *path, const char *format, ...) {
    char cause[320];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    /* A long path gives way to the cause. */
    enum { LONGEST_PATH = 160 };
    size_t length = strlen(path);
    if (length > LONGEST_PATH)
        error_record("...%s: %s", path + length - LONGEST_PATH, cause);
    else
        error_record("%s: %s", path, cause);
}

static imdft_status unreadable(const struct input *input, int error) {
    record_file_error(input->path, "%s", strerror(error));
    return error == ENOMEM ? IMDFT_ERROR_MEMORY : IMDFT_ERROR_IO;
}

void unmap_buffer(void *base, size_t bytes, int device) {
    (void)device;
    munmap(base, bytes);
}

imdft_status own_pixels(void *base, struct shape shape, size_t bytes, buffer_release release, imdft_mat *fresh) {
    imdft_mat mat = mat_over(base, shape, IMDFT_HOST);
    imdft_status status = mat_adopt(&mat, base, bytes, release);
    if (status == IMDFT_OK)
        *fresh = mat;
    else
        release(base, bytes, IMDFT_HOST);
    return status;
}

static imdft_status hold(struct input *input, void *base, size_t bytes, buffer_release release) {
    imdft_mat holder;
    TRY(own_pixels(base, (struct shape){1, 1, 1, 1, IMDFT_U8}, bytes, release, &holder));
    mat_replace(&input->holder, &holder);
    input->bytes = base;
    return IMDFT_OK;
}

static imdft_status map_file(struct input *input, int descriptor, size_t size) {
    /* Writable but private, so that a matrix over it may be changed like any other. Under strict memory accounting
     * that counts as so much memory, and a file larger than memory can only be mapped for reading. */
    void *base = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, descriptor, 0);
    if (base == MAP_FAILED && errno == ENOMEM)
        base = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (base == MAP_FAILED)
        return unreadable(input, errno);
    input->size = size;
    input->is_mapped = true;
    return hold(input, base, size, unmap_buffer);
}

static imdft_status make_room(struct input *input, size_t capacity) {
    if (input->size > LARGEST_LOADED_FILE && (double)input->size > input_byte_limit(input)) {
        record_file_error(input->path, "the stream is longer than the limit of %.0f bytes", input_byte_limit(input));
        return IMDFT_ERROR_LIMIT;
    }
    uint8_t *larger = host_allocate(capacity);
    if (!larger)
        return IMDFT_ERROR_MEMORY;
    if (input->size)
        memcpy(larger, input->bytes, input->size);
    return hold(input, larger, capacity, host_release);
}

static imdft_status load_file(struct input *input, int descriptor, size_t capacity) {
    TRY(make_room(input, capacity));
    for (;;) {
        ssize_t count = read(descriptor, (uint8_t *)input->holder.data + input->size, capacity - input->size);
        if (count == 0)
            return IMDFT_OK;
        if (count < 0 && errno != EINTR)
            return unreadable(input, errno);
        input->size += count > 0 ? (size_t)count : 0;
        if (input->size == capacity) {
            capacity *= 2;
            TRY(make_room(input, capacity));
        }
    }
}

static imdft_status take_bytes(struct input *input, int descriptor) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0)
        return unreadable(input, errno);
    if (S_ISCHR(facts.st_mode) || S_ISBLK(facts.st_mode))
        return malformed(input, "it is a device, not a file");
    if (!S_ISREG(facts.st_mode))
        return load_file(input, descriptor, FIRST_PIPE_BYTES);
    if (facts.st_size > LARGEST_LOADED_FILE)
        return map_file(input, descriptor, (size_t)facts.st_size);
    return load_file(input, descriptor, (size_t)facts.st_size + 1);
}

imdft_status input_open(struct input *input) {
    int descriptor = open(input->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return unreadable(input, errno);
    imdft_status status = take_bytes(input, descriptor);
    close(descriptor);
    return status;
}

void input_close(struct input *input) {
    imdft_mat_release(&input->holder);
}

bool input_starts_with(const struct input *input, const char *signature, size_t length) {
    return input->size >= length && memcmp(input->bytes, signature, length) == 0;
}

imdft_status input_shape(const struct input *input, const uint64_t sizes[AXIS_COUNT], imdft_type type,
                         struct shape *shape) {
    static const char *const names[] = {"planes", "rows", "columns", "channels"};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (sizes[axis] == 0)
            return malformed(input, "the image is empty: it has 0 %s", names[axis]);
        if (sizes[axis] > INT_MAX) {
            record_file_error(input->path, "the header claims %" PRIu64 " %s, above the limit of %d", sizes[axis],
                              names[axis], INT_MAX);
            return IMDFT_ERROR_LIMIT;
        }
    }
    *shape = (struct shape){(int)sizes[AXIS_PLANE], (int)sizes[AXIS_ROW], (int)sizes[AXIS_COL],
                            (int)sizes[AXIS_CHANNEL], type};
    return IMDFT_OK;
}

double shape_samples(struct shape shape) {
    return (double)shape.planes * shape.rows * shape.cols * shape.channels;
}

imdft_status input_check_holds(const struct input *input, size_t offset, double bytes) {
    size_t left = offset < input->size ? input->size - offset : 0;
    if (bytes > (double)left)
        return malformed(input, "the file is truncated: its header needs at least %.0f bytes of data, but it has %zu",
                         bytes, left);
    return IMDFT_OK;
}

imdft_status input_check_limit(const struct input *input, struct shape shape) {
    double bytes = shape_samples(shape) * (double)imdft_type_size(shape.type);
    if (bytes <= input_byte_limit(input))
        return IMDFT_OK;
    record_file_error(input->path, "%s %s takes %.0f bytes, above the limit of %.0f", shape_text(shape).text,
                      imdft_type_name(shape.type), bytes, input_byte_limit(input));
    return IMDFT_ERROR_LIMIT;
}

imdft_status input_allocate(const struct input *input, struct shape shape, imdft_mat *fresh) {
    TRY(input_check_limit(input, shape));
    return mat_allocate(NULL, shape, MAT_CONTINUOUS, fresh);
}
