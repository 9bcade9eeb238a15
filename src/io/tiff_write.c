/* TIFF out: uncompressed strips, a page for each plane. */
#include "core/memory.h"
#include "io/tiff_file.h"
#include <stdlib.h>

enum { STRIP_BYTES = 1 << 18 };

/* One extra sample is alpha, as in PNG. `extras` is zeroed, which means unspecified. */
static bool describe_channels(TIFF *tiff, int channels, uint16_t *extras) {
    bool is_rgb = channels == 3 || channels == 4;
    int extra_count = channels - (is_rgb ? 3 : 1);
    if (extra_count == 1)
        extras[0] = EXTRASAMPLE_UNASSALPHA;
    return TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, is_rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK) &&
           (!extra_count || TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, extra_count, extras));
}

static bool describe_page(TIFF *tiff, const imdft_mat *src, uint16_t *extras) {
    struct sample_format format = sample_format_of(src->type);
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)src->cols) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)src->rows) &&
           TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * format.bytes) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, sample_kind_to_tiff(format.kind)) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, (uint32_t)(STRIP_BYTES / mat_row_bytes(src) + 1)) &&
           describe_channels(tiff, src->channels, extras);
}

static imdft_status write_pages(struct tiff_file *file, const imdft_mat *src, uint16_t *extras) {
    /* Offsets have 32 bits, except in BigTIFF, which fewer programs read. The rest is room for each page's tags. */
    double bytes = ((double)mat_row_bytes(src) * src->rows * 1.001 + 512 + 6.0 * src->channels) * src->planes;
    TRY(tiff_open(file, bytes < UINT32_MAX ? "w" : "w8"));
    for (int plane = 0; plane < src->planes; plane++) {
        imdft_mat page = mat_plane_range(*src, plane, 1);
        if (!describe_page(file->tiff, src, extras))
            return tiff_failure(file);
        /* With no compression and this machine's byte order, libtiff leaves the row as it is. */
        for (int row = 0; row < src->rows; row++)
            if (TIFFWriteScanline(file->tiff, mat_row(&page, row), (uint32_t)row, 0) < 0)
                return tiff_failure(file);
        if (!TIFFWriteDirectory(file->tiff))
            return tiff_failure(file);
    }
    return IMDFT_OK;
}

imdft_status write_tiff(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    uint16_t *extras = host_allocate_zeroed((size_t)src->channels * sizeof *extras);
    if (!extras)
        return IMDFT_ERROR_MEMORY;
    struct tiff_file file = {.output = output};
    imdft_status status = write_pages(&file, src, extras);
    tiff_close(&file);
    free(extras);
    return status;
}
