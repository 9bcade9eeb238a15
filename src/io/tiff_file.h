/* libtiff over an input or an output, with its messages caught instead of printed. */
#ifndef IMDFT_IO_TIFF_FILE_H
#define IMDFT_IO_TIFF_FILE_H

#include "io/formats.h"
#include "io/samples.h"
#include <tiffio.h>

struct tiff_file {
    TIFF *tiff;
    const struct input *input; /* one of these two */
    struct output *output;
    uint64_t position; /* in the input */
    char error[200];   /* libtiff's first */
};

/* Needs `input` or `output`; `mode` is TIFFOpen's. The file must stay where it is until it is closed. */
imdft_status tiff_open(struct tiff_file *file, const char *mode);
void tiff_close(struct tiff_file *file);

/* Records why a call to libtiff failed. */
imdft_status tiff_failure(const struct tiff_file *file);

/* Between TIFF's SampleFormat and ours. The first gives 0 for one that we lack. */
enum sample_kind sample_kind_from_tiff(int sample_format);
int sample_kind_to_tiff(enum sample_kind kind);

#endif
