#include "io/formats.h"

#include <string.h>
#include <strings.h>

#if IMDFT_HAS_STB
#define WITH_STB(function) function
#else
#define WITH_STB(function) NULL
#endif

#if IMDFT_HAS_TIFF
#define WITH_TIFF(function) function
#else
#define WITH_TIFF(function) NULL
#endif

static imdft_status left_out_of_build(const char *path, const char *format) {
    record_file_error(path, "this build of imdft has no %s: install %s and build it again", format,
                      strcmp(format, "TIFF") == 0 ? "libtiff 4.5 or later (libtiff-dev)" : "stb_image (libstb-dev)");
    return IMDFT_ERROR_FORMAT;
}

/* ---- Reading ---- */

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

/* ---- Writing ---- */

/* A set of small numbers, and the same in words. An empty set stands for all. */
struct choices {
    unsigned bits;
    const char *words;
};

#define BIT(n) (1U << (n))

static const struct choices anything = {0, NULL};
static const struct choices u8_only = {BIT(IMDFT_U8), "u8"};
static const struct choices u8_or_u16 = {BIT(IMDFT_U8) | BIT(IMDFT_U16), "u8 or u16"};
static const struct choices real_types = {BIT(IMDFT_CF32) - 1, "real values"};
static const struct choices grey = {BIT(1), "1 channel"};
static const struct choices rgb = {BIT(3), "3 channels"};
static const struct choices grey_or_rgb = {BIT(1) | BIT(3), "1 or 3 channels"};
static const struct choices grey_rgb_or_rgba = {BIT(1) | BIT(3) | BIT(4), "1, 3 or 4 channels"};
static const struct choices up_to_rgba = {BIT(5) - 1, "1 to 4 channels"};

struct extension {
    const char *text;
    const char *format;
    format_writer *write;
    const struct choices *types, *channels;
    bool holds_planes;
};

static const struct extension extensions[] = {
    {".png", "PNG", write_png, &u8_or_u16, &up_to_rgba, false},
    {".jpg", "JPEG", WITH_STB(write_jpeg), &u8_only, &grey_or_rgb, false},
    {".jpeg", "JPEG", WITH_STB(write_jpeg), &u8_only, &grey_or_rgb, false},
    {".bmp", "BMP", WITH_STB(write_bmp), &u8_only, &grey_rgb_or_rgba, false},
    {".pgm", "PGM", write_pnm, &u8_or_u16, &grey, false},
    {".ppm", "PPM", write_pnm, &u8_or_u16, &rgb, false},
    {".pnm", "PNM", write_pnm, &u8_or_u16, &grey_or_rgb, false},
    {".tif", "TIFF", WITH_TIFF(write_tiff), &anything, &anything, true},
    {".tiff", "TIFF", WITH_TIFF(write_tiff), &anything, &anything, true},
    {".npy", "NPY", write_npy, &anything, &anything, true},
    {".txt", "text", write_txt, &real_types, &grey, false},
    {".csv", "text", write_csv, &real_types, &grey, false},
    {".tsv", "text", write_tsv, &real_types, &grey, false},
};

static bool allows(const struct choices *choices, int value) {
    return !choices->bits || (value < 32 && (choices->bits & BIT(value)));
}

static imdft_status check_holds(const char *path, const struct extension *extension, struct shape shape) {
    const char *format = extension->format;
    if (!extension->write)
        return left_out_of_build(path, format);
    if (shape.planes > 1 && !extension->holds_planes)
        record_file_error(path, "%s holds 1 plane, not %d: write .tif or .npy", format, shape.planes);
    else if (!allows(extension->channels, shape.channels))
        record_file_error(path, "%s holds %s, not %d", format, extension->channels->words, shape.channels);
    else if (!allows(extension->types, (int)shape.type))
        record_file_error(path, "%s holds %s, not %s", format, extension->types->words, imdft_type_name(shape.type));
    else
        return IMDFT_OK;
    return IMDFT_ERROR_FORMAT;
}

imdft_status find_writer(const char *path, struct shape shape, format_writer **writer) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(dot, extensions[i].text) == 0) {
            *writer = extensions[i].write;
            return check_holds(path, &extensions[i], shape);
        }
    }
    record_file_error(path,
                      "the extension names no format: use .png, .jpg, .bmp, .pgm, .ppm, .tif, .npy, .txt or .csv");
    return IMDFT_ERROR_FORMAT;
}
