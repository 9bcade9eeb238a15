/* A private copy of stb_image and its writer, cut down to JPEG and BMP. */
#ifndef IMDFT_IO_STB_H
#define IMDFT_IO_STB_H

#include "io/input.h"
#include "io/output.h"

/* `data_end` is where a JPEG's coded data ends, since running past it is an error; 0 for a BMP. */
imdft_status stb_decode(const struct input *input, const char *format, size_t data_end, imdft_mat *fresh);

enum stb_format { STB_JPEG, STB_BMP };
imdft_status stb_encode(struct output *output, const imdft_mat *src, enum stb_format format, int quality);

#endif
