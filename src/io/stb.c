#include "io/stb.h"

#include "core/memory.h"
#include "io/rows.h"
#include <stdlib.h>
#include <string.h>

/* stb reports some failed allocations as an unknown format. */
static _Thread_local bool out_of_memory;

/* Zeroed, because stb leaves the parts that a damaged file lacks unwritten. */
static void *allocate(size_t bytes) {
    void *memory = host_allocate_zeroed(bytes);
    out_of_memory |= !memory;
    return memory;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(bytes) allocate(bytes)
#define STBI_REALLOC(memory, bytes) NULL /* only its other formats reallocate */
#define STBI_FREE(memory) free(memory)
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#include <stb_image.h>
#include <stb_image_write.h>

/* ---- Decoding ----
 * When a JPEG's coded data ends early, stb makes up the rest and succeeds. To see that happen, spare zeros are put
 * after the data, one to a read. With a whole image the decoder's bit buffer takes a few at most; then stb looks for
 * the next marker, and that search, unlike the decoder, asks whether the file has ended. */

enum { BIT_BUFFER_BYTES = 4, SPARE_BYTES = BIT_BUFFER_BYTES + 1 };

struct feed {
    const struct input *input;
    size_t position, data_end;
    int spare_given;
    bool decoder_finished;
};

static int feed_read(void *user, char *bytes, int wanted) {
    struct feed *feed = user;
    bool has_spare = feed->data_end && feed->spare_given < SPARE_BYTES && feed->position <= feed->data_end;
    if (has_spare && feed->position == feed->data_end) {
        feed->spare_given++;
        bytes[0] = 0;
        return 1;
    }
    size_t left = (has_spare ? feed->data_end : feed->input->size) - feed->position;
    size_t count = left < (size_t)wanted ? left : (size_t)wanted;
    memcpy(bytes, feed->input->bytes + feed->position, count);
    feed->position += count;
    return (int)count;
}

static void feed_skip(void *user, int count) {
    struct feed *feed = user;
    size_t left = feed->input->size - feed->position;
    feed->position += (size_t)count < left ? (size_t)count : left;
}

static int feed_has_ended(void *user) {
    struct feed *feed = user;
    if (feed->position == feed->data_end && feed->spare_given <= BIT_BUFFER_BYTES)
        feed->decoder_finished = true;
    return feed->position == feed->input->size;
}

imdft_status stb_decode(const struct input *input, const char *format, size_t data_end, imdft_mat *fresh) {
    static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_has_ended};
    struct feed feed = {.input = input, .data_end = data_end};
    struct shape shape = {.planes = 1, .type = IMDFT_U8};
    out_of_memory = false;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &feed, &shape.cols, &shape.rows, &shape.channels, 0);

    imdft_status status = IMDFT_OK;
    if (out_of_memory)
        status = IMDFT_ERROR_MEMORY;
    else if (feed.spare_given == SPARE_BYTES && !feed.decoder_finished)
        status = malformed(input, "damaged %s: its image data is truncated", format);
    else if (!pixels)
        status = malformed(input, "this %s cannot be decoded: %s", format,
                           stbi_failure_reason() ? stbi_failure_reason() : "it is damaged");
    else
        status = input_check_limit(input, shape);
    if (status != IMDFT_OK) {
        free(pixels);
        return status;
    }
    return own_pixels(pixels, shape, (size_t)shape_samples(shape), host_release, fresh);
}

/* ---- Encoding ---- */

static void write_bytes(void *output, void *bytes, int count) {
    output_write(output, bytes, (size_t)count);
}

static imdft_status encode_continuous(struct output *output, const imdft_mat *src, enum stb_format format,
                                      int quality) {
    if (format == STB_JPEG)
        stbi_write_jpg_to_func(write_bytes, output, src->cols, src->rows, src->channels, src->data, quality);
    else
        stbi_write_bmp_to_func(write_bytes, output, src->cols, src->rows, src->channels, src->data);
    return output_check(output);
}

imdft_status stb_encode(struct output *output, const imdft_mat *src, enum stb_format format, int quality) {
    if (imdft_mat_is_continuous(src))
        return encode_continuous(output, src, format, quality);
    imdft_mat copy;
    TRY(mat_allocate(NULL, shape_of(src), MAT_CONTINUOUS, &copy));
    copy_rows(src, &copy);
    imdft_status status = encode_continuous(output, &copy, format, quality);
    imdft_mat_release(&copy);
    return status;
}
