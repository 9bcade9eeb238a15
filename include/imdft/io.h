/* Files: stored values, no gamma, channels as RGB; palettes and CMYK expand, JPEGs are turned upright. */
#ifndef IMDFT_IO_H
#define IMDFT_IO_H

#include <imdft/mat.h>

typedef struct {
    size_t max_bytes; /* of the decoded image */
    int stack;        /* three axes of a .npy are planes, rows, cols */
    int reserved[13];
} imdft_read_options;

typedef struct {
    int quality; /* JPEG */
    int stack;
    int reserved[14];
} imdft_write_options;

/* To the host, format by content; from the host, format by extension. */
IMDFT_API imdft_status imdft_read(const char *path, imdft_mat *dst, const imdft_read_options *options);
IMDFT_API imdft_status imdft_write(const char *path, const imdft_mat *src, const imdft_write_options *options);

#endif
