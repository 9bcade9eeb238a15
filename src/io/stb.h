/* A private copy of stb_image and its writer, cut down to JPEG and BMP. */
#ifndef IMDFT_IO_STB_H
#define IMDFT_IO_STB_H

#include "io/input.h"
#include "io/output.h"

/* Decodes into `fresh`. For a JPEG, `data_end` is where its coded data ends, and running past it is an error; else 0.
 */
imdft_status stb_decode(const struct input *input, const char *format, size_t data_end, imdft_mat *fresh);

/* A JPEG of that quality, or a BMP if it is 0. */
imdft_status stb_encode(struct output *output, const imdft_mat *src, int quality);

#endif
