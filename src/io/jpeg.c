/* JPEG, through stb_image. */
#include "io/exif.h"
#include "io/formats.h"
#include "io/jpeg_outline.h"
#include "io/stb.h"

imdft_status read_jpeg(const struct input *input, struct decoded *decoded) {
    struct jpeg_outline outline;
    TRY(outline_jpeg(input, &outline));
    TRY(stb_decode(input, "JPEG", outline.data_end, &decoded->mat));
    if (outline.orientation <= 1)
        return IMDFT_OK;

    imdft_mat stored = decoded->mat;
    decoded->mat = (imdft_mat){0};
    struct stored_samples upright =
        turned_upright(dense_samples(stored.data, sample_format_of(IMDFT_U8), shape_of(&stored)), outline.orientation);
    imdft_status status = samples_to_mat(input, &upright, &decoded->mat);
    imdft_mat_release(&stored);
    return status;
}

imdft_status write_jpeg(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    return stb_encode(output, src, STB_JPEG, options->quality);
}
