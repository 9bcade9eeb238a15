/* The one thing that imdft takes from EXIF: which way up a photograph is. */
#ifndef IMDFT_IO_EXIF_H
#define IMDFT_IO_EXIF_H

#include "io/samples.h"

/* From the body of a JPEG's APP1 segment: 1 (upright) to 8, or 0 if it is not EXIF, is damaged or does not say. */
int exif_orientation(const uint8_t *segment, size_t size);

/* The same samples, described so that they read upright. */
struct stored_samples turned_upright(struct stored_samples stored, int orientation);

#endif
