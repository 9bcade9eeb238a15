#include "io/jpeg_outline.h"

#include "io/exif.h"
#include <string.h>

enum marker {
    BASELINE_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    LAST_FRAME = 0xcf,
    FIRST_RESTART = 0xd0,
    LAST_RESTART = 0xd7,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    APP1 = 0xe1,
    MARKER_PREFIX = 0xff,
};

struct segment {
    int marker;
    const uint8_t *body;
    size_t size;
};

/* The offset of the next marker that has a meaning outside coded data, or the file's size. */
static size_t find_marker(const struct input *input, size_t from) {
    while (from + 1 < input->size) {
        const uint8_t *prefix = memchr(input->bytes + from, MARKER_PREFIX, input->size - from - 1);
        if (!prefix)
            break;
        from = (size_t)(prefix - input->bytes);
        int code = prefix[1];
        if (code != 0 && code != MARKER_PREFIX && (code < FIRST_RESTART || code > LAST_RESTART))
            return from;
        from++;
    }
    return input->size;
}

static imdft_status next_segment(const struct input *input, size_t *position, struct segment *segment) {
    size_t start = find_marker(input, *position);
    size_t left = input->size - start;
    *segment = (struct segment){.marker = left ? input->bytes[start + 1] : 0};
    if (segment->marker == END_OF_IMAGE)
        return IMDFT_OK;
    size_t length = left >= 4 ? load_unsigned(input->bytes + start + 2, 2, true) : left;
    if (length + 2 > left)
        return malformed(input, "damaged JPEG: the file is truncated");
    if (length < 2)
        return malformed(input, "damaged JPEG: the segment at byte %zu has length %zu", start, length);
    segment->body = input->bytes + start + 4;
    segment->size = length - 2;
    *position = start + 2 + length;
    return IMDFT_OK;
}

static imdft_status read_frame(const struct input *input, struct segment frame, struct shape *shape) {
    if (frame.marker > PROGRESSIVE_FRAME)
        return malformed(input, "it is a lossless, hierarchical or arithmetic-coded JPEG, which imdft does not read");
    if (frame.size < 6 || shape->rows)
        return malformed(input, "damaged JPEG: its frame header is cut short or repeated");
    if (frame.body[0] != 8)
        return malformed(input, "it is a JPEG of %d bits, but imdft reads only 8", frame.body[0]);
    uint64_t sizes[AXIS_COUNT] = {1, load_unsigned(frame.body + 1, 2, true), load_unsigned(frame.body + 3, 2, true),
                                  frame.body[5] >= 3 ? 3 : 1};
    TRY(input_shape(input, sizes, IMDFT_U8, shape));
    TRY(input_check_limit(input, *shape));
    /* Each block of 64 pixels takes a bit at the very least. */
    return input_check_holds(input, 0, (double)shape->rows * shape->cols / (64 * 8));
}

/* stb_image before 2.28 writes past its arrays when a table has too many codes. */
static imdft_status check_huffman_tables(const struct input *input, struct segment tables) {
    enum { TABLE_HEADER_BYTES = 17, MOST_CODES = 256 };
    for (size_t start = 0; start < tables.size;) {
        size_t codes = 0;
        for (size_t i = 1; i < TABLE_HEADER_BYTES && start + i < tables.size; i++)
            codes += tables.body[start + i];
        start += TABLE_HEADER_BYTES + codes;
        if (codes > MOST_CODES || start > tables.size)
            return malformed(input, "damaged JPEG: a Huffman table claims %zu codes", codes);
    }
    return IMDFT_OK;
}

static size_t end_of_coded_data(const struct input *input, size_t start) {
    size_t end = find_marker(input, start);
    while (end > start && input->bytes[end - 1] == MARKER_PREFIX) /* padding before the marker */
        end--;
    return end;
}

imdft_status outline_jpeg(const struct input *input, struct jpeg_outline *outline) {
    *outline = (struct jpeg_outline){0};
    bool has_tables = false;
    struct segment segment = {0};
    for (size_t position = 2; segment.marker != END_OF_IMAGE;) {
        TRY(next_segment(input, &position, &segment));
        if (segment.marker == HUFFMAN_TABLES) {
            has_tables = true;
            TRY(check_huffman_tables(input, segment));
        } else if (segment.marker >= BASELINE_FRAME && segment.marker <= LAST_FRAME) {
            TRY(read_frame(input, segment, &outline->shape));
        } else if (segment.marker == APP1 && !outline->orientation) {
            outline->orientation = exif_orientation(segment.body, segment.size);
        } else if (segment.marker == START_OF_SCAN) {
            position = outline->data_end = end_of_coded_data(input, position);
        }
    }
    if (!outline->shape.rows || !has_tables || !outline->data_end)
        return malformed(input, "damaged JPEG: it lacks a frame header, Huffman tables or image data");
    return IMDFT_OK;
}
