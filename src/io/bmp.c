/* BMP, through stb_image, which would accept a truncated file. */
#include "io/formats.h"
#include "io/stb.h"
#include <math.h>
#include <stdlib.h>

enum { DATA_OFFSET_AT = 10, HEADER_SIZE_AT = 14, WIDTH_AT = 18, OS2_HEADER_SIZE = 12, COMPRESSION_AT = 30 };
enum { UNCOMPRESSED = 0, BIT_FIELDS = 3 };

static uint64_t field(const struct input *input, int offset, int bytes) {
    return load_unsigned(input->bytes + offset, bytes, false);
}

static imdft_status check_header(const struct input *input) {
    TRY(input_check_holds(input, 0, COMPRESSION_AT + 4));
    if (field(input, HEADER_SIZE_AT, 4) == OS2_HEADER_SIZE) /* stb misreads its palette */
        return malformed(input, "it is an OS/2 BMP, which imdft does not read");
    uint64_t compression = field(input, COMPRESSION_AT, 4);
    if (compression != UNCOMPRESSED && compression != BIT_FIELDS)
        return malformed(input, "it is a compressed BMP, which imdft does not read");

    int64_t height = (int32_t)field(input, WIDTH_AT + 4, 4); /* negative when the top row comes first */
    uint64_t sizes[AXIS_COUNT] = {1, (uint64_t)llabs(height), field(input, WIDTH_AT, 4), 3};
    struct shape shape;
    TRY(input_shape(input, sizes, IMDFT_U8, &shape));
    TRY(input_check_limit(input, shape));

    int bits = (int)field(input, WIDTH_AT + 10, 2);
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return malformed(input, "damaged BMP: it claims %d bits a pixel", bits);
    double row_bytes = ceil((double)shape.cols * bits / 8);
    double padded_row_bytes = 4 * ceil(row_bytes / 4);
    return input_check_holds(input, field(input, DATA_OFFSET_AT, 4), (shape.rows - 1) * padded_row_bytes + row_bytes);
}

imdft_status read_bmp(const struct input *input, struct decoded *decoded) {
    TRY(check_header(input));
    return stb_decode(input, "BMP", 0, &decoded->mat);
}

imdft_status write_bmp(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    return stb_encode(output, src, STB_BMP, options->quality);
}
