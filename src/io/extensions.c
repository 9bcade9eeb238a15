#include "io/extensions.h"

#include <string.h>
#include <strings.h>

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

/* 0 stands for no limit. */
struct limits {
    int side, pixels, channels;
};

/* stb counts bytes in an int, and a BMP's padded rows take up to 4 a pixel. */
enum { MOST_STB_PIXELS = 500 * 1000 * 1000 };
/* The header holds 65535, but libjpeg reads no more than this. */
enum { LONGEST_JPEG_SIDE = 65500 };

static const struct limits unlimited = {0};
static const struct limits jpeg_limits = {.side = LONGEST_JPEG_SIDE, .pixels = MOST_STB_PIXELS};
static const struct limits bmp_limits = {.pixels = MOST_STB_PIXELS};
static const struct limits tiff_limits = {.channels = UINT16_MAX};

struct extension {
    const char *text;
    const char *format;
    format_writer *write;
    const struct choices *types, *channels;
    const struct limits *limits;
    bool holds_planes;
};

static const struct extension extensions[] = {
    {".png", "PNG", write_png, &u8_or_u16, &up_to_rgba, &unlimited, false},
    {".jpg", "JPEG", WITH_STB(write_jpeg), &u8_only, &grey_or_rgb, &jpeg_limits, false},
    {".jpeg", "JPEG", WITH_STB(write_jpeg), &u8_only, &grey_or_rgb, &jpeg_limits, false},
    {".bmp", "BMP", WITH_STB(write_bmp), &u8_only, &grey_rgb_or_rgba, &bmp_limits, false},
    {".pgm", "PGM", write_pnm, &u8_or_u16, &grey, &unlimited, false},
    {".ppm", "PPM", write_pnm, &u8_or_u16, &rgb, &unlimited, false},
    {".pnm", "PNM", write_pnm, &u8_or_u16, &grey_or_rgb, &unlimited, false},
    {".tif", "TIFF", WITH_TIFF(write_tiff), &anything, &anything, &tiff_limits, true},
    {".tiff", "TIFF", WITH_TIFF(write_tiff), &anything, &anything, &tiff_limits, true},
    {".npy", "NPY", write_npy, &anything, &anything, &unlimited, true},
    {".txt", "text", write_txt, &real_types, &grey, &unlimited, false},
    {".csv", "text", write_csv, &real_types, &grey, &unlimited, false},
    {".tsv", "text", write_tsv, &real_types, &grey, &unlimited, false},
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

static imdft_status check_limits(const char *path, const struct extension *extension, struct shape shape) {
    const char *format = extension->format;
    const struct limits *most = extension->limits;
    if (most->side && (shape.rows > most->side || shape.cols > most->side))
        record_file_error(path, "%s holds at most %d pixels a side, not %dx%d", format, most->side, shape.rows,
                          shape.cols);
    else if (most->pixels && (int64_t)shape.rows * shape.cols > most->pixels)
        record_file_error(path, "%dx%d is above the limit of %d pixels for %s: write .png, .tif or .npy", shape.rows,
                          shape.cols, most->pixels, format);
    else if (most->channels && shape.channels > most->channels)
        record_file_error(path, "%s holds at most %d channels, not %d", format, most->channels, shape.channels);
    else
        return IMDFT_OK;
    return IMDFT_ERROR_LIMIT;
}

imdft_status find_writer(const char *path, struct shape shape, format_writer **writer) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(dot, extensions[i].text) == 0) {
            *writer = extensions[i].write;
            TRY(check_holds(path, &extensions[i], shape));
            return check_limits(path, &extensions[i], shape);
        }
    }
    record_file_error(path,
                      "the extension names no format: use .png, .jpg, .bmp, .pgm, .ppm, .tif, .npy, .txt or .csv");
    return IMDFT_ERROR_FORMAT;
}
