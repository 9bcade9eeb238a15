/* TIFF in: strips or tiles, channels together or apart, pages as planes. */
#include "core/memory.h"
#include "core/types.h"
#include "io/tiff_file.h"
#include <stdlib.h>

struct page {
    struct shape shape; /* with the type that sample_type gave */
    struct sample_format format;
    bool needs_rendering;  /* its samples are not the pixels: a palette, CMYK, YCbCr, or fewer than 8 bits */
    double smallest_bytes; /* that its data can take in the file */
};

/* For tags of 16 bits. */
static int short_tag(TIFF *tiff, uint32_t tag, int fallback) {
    uint16_t value = 0;
    return TIFFGetFieldDefaulted(tiff, tag, &value) ? value : fallback;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    return TIFFGetFieldDefaulted(tiff, tag, &value) ? value : 0;
}

/* ---- The pages ---- */

static imdft_status describe_page(const struct tiff_file *file, struct page *page) {
    TIFF *tiff = file->tiff;
    int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    int samples = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    int colours = short_tag(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    bool is_grey = colours == PHOTOMETRIC_MINISBLACK || colours == PHOTOMETRIC_MINISWHITE;
    page->needs_rendering =
        bits < 8 || colours == PHOTOMETRIC_PALETTE || colours == PHOTOMETRIC_SEPARATED || colours == PHOTOMETRIC_YCBCR;
    page->format = (struct sample_format){sample_kind_from_tiff(short_tag(tiff, TIFFTAG_SAMPLEFORMAT, 1)), bits / 8,
                                          HOST_IS_BIG_ENDIAN};
    if (page->needs_rendering)
        page->format = sample_format_of(IMDFT_U8);
    else if (!page->format.kind || bits % 8)
        return malformed(file->input, "its values are %s of %d bits, which imdft does not read",
                         page->format.kind ? "packed numbers" : "complex integers", bits);

    int channels = !page->needs_rendering ? samples : is_grey ? 1 : 3;
    uint64_t sizes[AXIS_COUNT] = {1, long_tag(tiff, TIFFTAG_IMAGELENGTH), long_tag(tiff, TIFFTAG_IMAGEWIDTH),
                                  (uint64_t)channels};
    imdft_type type = IMDFT_U8;
    TRY(sample_type(file->input, page->format, &type));
    TRY(input_shape(file->input, sizes, type, &page->shape));
    bool is_plain = short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE;
    int stored_samples = page->needs_rendering ? 1 : samples;
    page->smallest_bytes = is_plain ? (double)sizes[AXIS_ROW] * (double)sizes[AXIS_COL] * stored_samples * bits / 8 : 0;
    return IMDFT_OK;
}

/* Passes over thumbnails, the smaller levels of a pyramid, and masks. */
static bool next_page(struct tiff_file *file) {
    file->error[0] = '\0';
    while (TIFFReadDirectory(file->tiff))
        if (!(long_tag(file->tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return true;
    return false;
}

static imdft_status check_page_matches(const struct tiff_file *file, const struct page *all, const struct page *page) {
    struct shape first = all->shape;
    first.planes = 1;
    if (shapes_equal(first, page->shape) && all->format.kind == page->format.kind &&
        all->format.bytes == page->format.bytes)
        return IMDFT_OK;
    return malformed(file->input, "page %d is %s %s but page 1 is %s %s: planes must be alike", all->shape.planes + 1,
                     shape_text(page->shape).text, imdft_type_name(page->shape.type), shape_text(first).text,
                     imdft_type_name(first.type));
}

static imdft_status describe_all_pages(struct tiff_file *file, struct page *all) {
    TRY(describe_page(file, all));
    for (struct page page;; all->shape.planes++) {
        TRY(input_check_limit(file->input, all->shape));
        TRY(input_check_holds(file->input, 0, all->smallest_bytes));
        if (!next_page(file))
            return file->error[0] ? tiff_failure(file) : IMDFT_OK;
        TRY(describe_page(file, &page));
        TRY(check_page_matches(file, all, &page));
        all->smallest_bytes += page.smallest_bytes;
    }
}

/* ---- One page's pixels ---- */

/* A strip counts as a tile as wide as the page. */
struct tiling {
    int64_t rows, cols;
    int channels; /* in one tile: all, or 1 */
    size_t bytes;
};

static imdft_status find_tiling(const struct tiff_file *file, const struct page *page, struct tiling *tiling) {
    TIFF *tiff = file->tiff;
    bool is_tiled = TIFFIsTiled(tiff);
    bool channels_apart = short_tag(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    tiling->rows = long_tag(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (!is_tiled && tiling->rows > page->shape.rows)
        tiling->rows = page->shape.rows;
    tiling->cols = is_tiled ? long_tag(tiff, TIFFTAG_TILEWIDTH) : (uint32_t)page->shape.cols;
    tiling->channels = channels_apart ? 1 : page->shape.channels;

    uint64_t sizes[AXIS_COUNT] = {1, (uint64_t)tiling->rows, (uint64_t)tiling->cols, (uint64_t)tiling->channels};
    struct shape shape;
    TRY(input_shape(file->input, sizes, page->shape.type, &shape));
    /* A tile may be larger than the image, but must not be a way round the limit. */
    enum { USUAL_TILE_SAMPLES = 1024 * 1024 * 4 };
    if (shape_samples(shape) > USUAL_TILE_SAMPLES)
        TRY(input_check_limit(file->input, shape));
    tiling->bytes = (size_t)shape_samples(shape) * (size_t)page->format.bytes;
    return IMDFT_OK;
}

struct corner {
    int64_t row, col;
    int channel;
};

static imdft_status read_tile(const struct tiff_file *file, const struct page *page, const struct tiling *tiling,
                              struct corner at, uint8_t *tile, uint8_t *pixels) {
    TIFF *tiff = file->tiff;
    uint32_t x = (uint32_t)at.col, y = (uint32_t)at.row;
    uint16_t channel = (uint16_t)at.channel;
    tmsize_t got = TIFFIsTiled(tiff)
                       ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, channel), tile, tiling->bytes)
                       : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, channel), tile, tiling->bytes);
    int64_t rows = min64(tiling->rows, page->shape.rows - at.row);
    int64_t cols = min64(tiling->cols, page->shape.cols - at.col);
    int64_t from_pixel = (int64_t)page->format.bytes * tiling->channels;
    int64_t to_pixel = (int64_t)page->format.bytes * page->shape.channels;
    if (got < rows * tiling->cols * from_pixel)
        return tiff_failure(file);

    for (int64_t row = 0; row < rows; row++) {
        const uint8_t *from = tile + row * tiling->cols * from_pixel;
        uint8_t *to = pixels + ((at.row + row) * page->shape.cols + at.col) * to_pixel + at.channel * from_pixel;
        if (from_pixel == to_pixel)
            memcpy(to, from, (size_t)(cols * from_pixel));
        else
            for (int64_t col = 0; col < cols; col++)
                memcpy(to + col * to_pixel, from + col * from_pixel, (size_t)from_pixel);
    }
    return IMDFT_OK;
}

static imdft_status read_tiles(const struct tiff_file *file, const struct page *page, uint8_t *pixels) {
    struct tiling tiling;
    TRY(find_tiling(file, page, &tiling));
    uint8_t *tile = host_allocate(tiling.bytes);
    imdft_status status = tile ? IMDFT_OK : IMDFT_ERROR_MEMORY;
    struct corner at;
    for (at.channel = 0; at.channel < page->shape.channels; at.channel += tiling.channels)
        for (at.row = 0; at.row < page->shape.rows && status == IMDFT_OK; at.row += tiling.rows)
            for (at.col = 0; at.col < page->shape.cols && status == IMDFT_OK; at.col += tiling.cols)
                status = read_tile(file, page, &tiling, at, tile, pixels);
    free(tile);
    return status;
}

static imdft_status render(const struct tiff_file *file, const struct page *page, uint8_t *pixels) {
    struct shape shape = page->shape;
    size_t count = (size_t)shape.rows * (size_t)shape.cols;
    uint32_t *colours = host_allocate(count * sizeof *colours);
    if (!colours)
        return IMDFT_ERROR_MEMORY;
    /* Asking for the file's own orientation keeps the rows as stored, like those of every other TIFF. */
    int orientation = short_tag(file->tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    bool is_whole =
        TIFFReadRGBAImageOriented(file->tiff, (uint32_t)shape.cols, (uint32_t)shape.rows, colours, orientation, 1);
    for (size_t i = 0; is_whole && i < count; i++)
        for (int channel = 0; channel < shape.channels; channel++)
            *pixels++ = (uint8_t)(colours[i] >> (8 * channel));
    free(colours);
    return is_whole ? IMDFT_OK : tiff_failure(file);
}

/* ---- The file ---- */

static imdft_status read_pages(struct tiff_file *file, const struct page *all, uint8_t *pixels) {
    size_t page_bytes = (size_t)shape_samples(all->shape) / (size_t)all->shape.planes * (size_t)all->format.bytes;
    for (int plane = 0; plane < all->shape.planes; plane++, pixels += page_bytes) {
        if (!(plane == 0 ? TIFFSetDirectory(file->tiff, 0) : next_page(file)))
            return tiff_failure(file);
        struct page page;
        TRY(describe_page(file, &page));
        TRY(check_page_matches(file, all, &page));
        file->error[0] = '\0';
        TRY((page.needs_rendering ? render : read_tiles)(file, &page, pixels));
    }
    return IMDFT_OK;
}

static imdft_status read_open_file(struct tiff_file *file, imdft_mat *mat) {
    struct page all;
    TRY(describe_all_pages(file, &all));
    if (sample_format_is_ours(all.format, all.shape.type)) {
        TRY(input_allocate(file->input, all.shape, mat));
        return read_pages(file, &all, mat->data);
    }
    uint8_t *stored = host_allocate((size_t)shape_samples(all.shape) * (size_t)all.format.bytes);
    imdft_status status = stored ? read_pages(file, &all, stored) : IMDFT_ERROR_MEMORY;
    if (status == IMDFT_OK) {
        struct stored_samples samples = dense_samples(stored, all.format, all.shape);
        status = samples_to_mat(file->input, &samples, mat);
    }
    free(stored);
    return status;
}

imdft_status read_tiff(const struct input *input, struct decoded *decoded) {
    struct tiff_file file = {.input = input};
    /* "c": libtiff would otherwise build a table of strips from the header's height, before any limit is checked. */
    TRY(tiff_open(&file, "rc"));
    imdft_status status = read_open_file(&file, &decoded->mat);
    tiff_close(&file);
    return status;
}
