/* A walk over a JPEG's markers, for what stb_image neither checks nor tells. */
#ifndef IMDFT_IO_JPEG_OUTLINE_H
#define IMDFT_IO_JPEG_OUTLINE_H

#include "io/input.h"

struct jpeg_outline {
    struct shape shape; /* as stored, but with CMYK as 3 channels */
    int orientation;    /* EXIF's, or 0 */
    size_t data_end;    /* of the last scan's coded data */
};

/* Refuses a file that has no end, is above the limit, or is coded in a way that stb_image cannot decode. */
imdft_status outline_jpeg(const struct input *input, struct jpeg_outline *outline);

#endif
