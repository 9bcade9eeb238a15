/* EXIF, and the walk over a JPEG's markers that finds it. stb_image itself is not fuzzed. */
#include "fuzz.h"
#include "io/exif.h"
#include "io/jpeg_outline.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct input input = fuzz_input(bytes, size);
    struct jpeg_outline outline;
    if (outline_jpeg(&input, &outline) == IMDFT_OK)
        insist(outline.data_end <= size && input_check_limit(&input, outline.shape) == IMDFT_OK);

    int orientation = exif_orientation(bytes, size);
    insist(orientation >= 0 && orientation <= 8);
    if (orientation) { /* the bytes serve as pixels too, so that a step out of bounds shows */
        struct shape shape = {1, (int)(size / 6), 2, 3, IMDFT_U8};
        struct stored_samples upright =
            turned_upright(dense_samples(bytes, sample_format_of(IMDFT_U8), shape), orientation);
        imdft_mat mat = {0};
        insist(samples_to_mat(&input, &upright, &mat) == IMDFT_OK);
        imdft_mat_release(&mat);
    }
    return 0;
}
