#include "io/formats.h"

#include <string.h>

imdft_status left_out_of_build(const char *path, const char *format) {
    record_file_error(path, "this build of imdft has no %s: install %s and build it again", format,
                      strcmp(format, "TIFF") == 0 ? "libtiff 4.5 or later (libtiff-dev)" : "stb_image (libstb-dev)");
    return IMDFT_ERROR_FORMAT;
}

struct signature {
    const char *format;
    const char *bytes;
    size_t length;
    format_reader *read;
};

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct signature signatures[] = {
    {"PNG", BYTES("\x89PNG"), read_png},
    {"NPY", BYTES("\x93NUMPY"), read_npy},
    {"JPEG", BYTES("\xff\xd8\xff"), WITH_STB(read_jpeg)},
    {"TIFF", BYTES("II*\0"), WITH_TIFF(read_tiff)},
    {"TIFF", BYTES("MM\0*"), WITH_TIFF(read_tiff)},
    {"TIFF", BYTES("II+\0"), WITH_TIFF(read_tiff)},
    {"TIFF", BYTES("MM\0+"), WITH_TIFF(read_tiff)},
};

/* Files that people may well bring, so that the refusal can name them. */
static const struct signature foreign_signatures[] = {
    {"a GIF image", BYTES("GIF8"), NULL},
    {"a WebP image or another RIFF file", BYTES("RIFF"), NULL},
    {"a zip archive, such as .npz or .xlsx", BYTES("PK\3\4"), NULL},
    {"a gzip archive", BYTES("\x1f\x8b"), NULL},
    {"a PDF document", BYTES("%PDF-"), NULL},
    {"an HDF5 file", BYTES("\x89HDF"), NULL},
    {"an OpenEXR image", BYTES("v/1\1"), NULL},
    {"a FITS image", BYTES("SIMPLE  ="), NULL},
    {"a Git LFS pointer", BYTES("version https://git-lfs"), NULL},
};

static const struct signature *match(const struct input *input, const struct signature *table, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (input_starts_with(input, table[i].bytes, table[i].length))
            return &table[i];
    return NULL;
}

/* The next two have signatures so short that the title of a text could start with them. */
static bool is_bmp(const struct input *input) {
    enum { HEADER_BYTES = 18 };
    return input_starts_with(input, BYTES("BM")) &&
           memchr(input->bytes, 0, input->size < HEADER_BYTES ? input->size : HEADER_BYTES);
}

static bool is_pnm(const struct input *input) {
    const uint8_t *bytes = input->bytes;
    return input->size >= 3 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7' && strchr(" \t\r\n#", bytes[2]);
}

static struct signature recognise(const struct input *input) {
    const struct signature *known = match(input, signatures, COUNT_OF(signatures));
    if (known)
        return *known;
    if (is_bmp(input))
        return (struct signature){.format = "BMP", .read = WITH_STB(read_bmp)};
    if (is_pnm(input))
        return (struct signature){.format = "PNM", .read = read_pnm};
    return (struct signature){.format = "text", .read = read_text};
}

imdft_status decode(const struct input *input, struct decoded *decoded) {
    if (input->size == 0)
        return malformed(input, "the file is empty");
    const struct signature *foreign = match(input, foreign_signatures, COUNT_OF(foreign_signatures));
    if (foreign)
        return malformed(input, "it is %s, which imdft does not read", foreign->format);
    struct signature found = recognise(input);
    if (!found.read)
        return left_out_of_build(input->path, found.format);
    decoded->info.format = found.format;
    return found.read(input, decoded);
}
