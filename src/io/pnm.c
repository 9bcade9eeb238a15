/* PGM and PPM, binary or plain, of 8 and 16 bits. Values are not scaled by the header's maximum. */
#include "io/formats.h"
#include "io/samples.h"
#include "io/scanner.h"
#include <inttypes.h>

struct pnm_header {
    struct shape shape;
    uint64_t maximum;
    bool is_plain;
};

static void skip_comment(struct scanner *scanner) {
    if (scan_peek(scanner) == '#')
        while (scan_left(scanner) && *scanner->at != '\n' && *scanner->at != '\r')
            scanner->at++;
}

static bool take_number(struct scanner *scanner, uint64_t *value) {
    do
        skip_comment(scanner);
    while (scan_spaces(scanner));
    return scan_unsigned(scanner, value);
}

static imdft_status parse_header(const struct input *input, struct scanner *scanner, struct pnm_header *header) {
    scan_word(scanner, "P");
    char variant = scan_one_of(scanner, "2356");
    if (!variant)
        return malformed(input, "it is a PBM or PAM image, but of that family imdft reads only PGM and PPM");
    uint64_t sizes[AXIS_COUNT] = {[AXIS_PLANE] = 1, [AXIS_CHANNEL] = variant == '3' || variant == '6' ? 3 : 1};
    if (!take_number(scanner, &sizes[AXIS_COL]) || !take_number(scanner, &sizes[AXIS_ROW]) ||
        !take_number(scanner, &header->maximum))
        return malformed(input, "the PNM header is %s: it needs a width, a height and a maximum",
                         scan_left(scanner) ? "damaged" : "truncated");
    if (header->maximum < 1 || header->maximum > UINT16_MAX)
        return malformed(input, "the PNM maximum is %" PRIu64 ", but must be from 1 to 65535", header->maximum);
    header->is_plain = variant < '4';
    TRY(input_shape(input, sizes, header->maximum > UINT8_MAX ? IMDFT_U16 : IMDFT_U8, &header->shape));
    return input_check_limit(input, header->shape);
}

static size_t offset_of(const struct input *input, const struct scanner *scanner) {
    return input->size - scan_left(scanner);
}

static imdft_status read_plain(const struct input *input, struct scanner *scanner, const struct pnm_header *header,
                               imdft_mat *mat) {
    TRY(input_check_holds(input, offset_of(input, scanner), 2 * shape_samples(header->shape)));
    TRY(input_allocate(input, header->shape, mat));
    size_t count = (size_t)shape_samples(header->shape);
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (!take_number(scanner, &value))
            return malformed(input, "the file is %s at value %zu of %zu", scan_left(scanner) ? "damaged" : "truncated",
                             i + 1, count);
        if (value > header->maximum)
            return malformed(input, "it holds %" PRIu64 ", above its maximum of %" PRIu64, value, header->maximum);
        if (mat->type == IMDFT_U8)
            ((uint8_t *)mat->data)[i] = (uint8_t)value;
        else
            ((uint16_t *)mat->data)[i] = (uint16_t)value;
    }
    return IMDFT_OK;
}

static imdft_status read_binary(const struct input *input, struct scanner *scanner, const struct pnm_header *header,
                                imdft_mat *mat) {
    struct sample_format format = {SAMPLE_UNSIGNED, (int)imdft_type_size(header->shape.type), true};
    double bytes = shape_samples(header->shape) * format.bytes;
    /* One space ends the header. A pixel may be 10 too, so CRLF counts as one only if the length says so. */
    skip_comment(scanner);
    bool ends_in_crlf = (double)scan_left(scanner) == bytes + 2 && scan_word(scanner, "\r\n");
    if (!ends_in_crlf && !scan_one_of(scanner, " \t\r\n") && scan_left(scanner))
        return malformed(input, "the PNM header is damaged: no space follows the maximum");
    TRY(input_check_holds(input, offset_of(input, scanner), bytes));
    struct stored_samples samples = dense_samples(scanner->at, format, header->shape);
    return samples_to_mat(input, &samples, mat);
}

imdft_status read_pnm(const struct input *input, struct decoded *decoded) {
    struct scanner scanner = {(const char *)input->bytes, (const char *)input->bytes + input->size};
    struct pnm_header header;
    TRY(parse_header(input, &scanner, &header));
    return (header.is_plain ? read_plain : read_binary)(input, &scanner, &header, &decoded->mat);
}

static void write_swapped(struct output *output, const uint8_t *row, size_t bytes) {
    uint8_t swapped[4096];
    for (size_t start = 0; start < bytes; start += sizeof swapped) {
        size_t count = bytes - start < sizeof swapped ? bytes - start : sizeof swapped;
        for (size_t i = 0; i < count; i++)
            swapped[i] = row[start + (i ^ 1)];
        output_write(output, swapped, count);
    }
}

imdft_status write_pnm(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    bool is_wide = src->type == IMDFT_U16;
    char header[48];
    int length = snprintf(header, sizeof header, "P%d\n%d %d\n%d\n", src->channels == 1 ? 5 : 6, src->cols, src->rows,
                          is_wide ? UINT16_MAX : UINT8_MAX);
    output_write(output, header, (size_t)length);
    for (int row = 0; row < src->rows; row++) {
        if (is_wide && !HOST_IS_BIG_ENDIAN)
            write_swapped(output, mat_row(src, row), mat_row_bytes(src));
        else
            output_write(output, mat_row(src, row), mat_row_bytes(src));
    }
    return output_check(output);
}
