/* Files: stored values, no gamma, channels as RGB; palettes and CMYK expand, JPEGs are turned upright.
 *
 * Read: PNG, JPEG, BMP, PGM and PPM, TIFF (pages are planes), .npy, and tables of numbers as text.
 * Written: .png .jpg .jpeg .bmp .pgm .ppm .pnm .tif .tiff .npy .txt .csv .tsv, in upper or lower case.
 * A .npy is (cols), (rows, cols), (rows, cols, channels) or (planes, rows, cols, channels).
 * JPEG, BMP and TIFF depend on the build: without them a call gives IMDFT_ERROR_FORMAT and says what is missing. */
#ifndef IMDFT_IO_H
#define IMDFT_IO_H

#include <imdft/mat.h>

typedef struct {
    size_t max_bytes; /* of the decoded image; by default 4 GiB, and no bound on one that is mapped */
    int stack;        /* three axes of a .npy are planes, rows, cols */
    /* Lets a large .npy be mapped instead of loaded. Use such a matrix only as a source, and do not change or
     * shorten the file while it lives. Replacing the file, as imdft_write does, is harmless. */
    int map;
    int reserved[12];
} imdft_read_options;

typedef struct {
    int quality; /* JPEG, 1 to 100; by default 95 */
    int stack;   /* three axes of a .npy are planes, rows, cols */
    int axes;    /* of a .npy, 1 to 4, or more where the shape needs them; by default 2, or 3 with `stack` */
    int reserved[13];
} imdft_write_options;

/* What a matrix does not tell about the file that it came from. */
typedef struct {
    const char *format; /* "PNG", "JPEG", "BMP", "PNM", "TIFF", "NPY" or "text"; never freed */
    int axes;           /* of a .npy, else 0 */
    int mapped;
    int reserved[12];
} imdft_file_info;

/* To the host, format by content. After a failure dst is as it was. */
IMDFT_API imdft_status imdft_read(const char *path, imdft_mat *dst, const imdft_read_options *options);
IMDFT_API imdft_status imdft_read_with_info(const char *path, imdft_mat *dst, imdft_file_info *info,
                                            const imdft_read_options *options);

/* From the host, format by extension. Nothing is converted: a type or shape that the format cannot hold gives
 * IMDFT_ERROR_FORMAT. The new file takes the place of an old one only once it is whole. */
IMDFT_API imdft_status imdft_write(const char *path, const imdft_mat *src, const imdft_write_options *options);

/* Refuses, as imdft_write would, a shape or type that the format named by `path` does not hold. The data of `like` is
 * not used, and may be NULL. */
IMDFT_API imdft_status imdft_write_check(const char *path, const imdft_mat *like, const imdft_write_options *options);

/* ---- A .npy that is written in place, for results larger than memory ---- */

typedef struct imdft_mapped_file imdft_mapped_file;

/* Reserves the disk space for a .npy with the shape and type of `like`, and makes `view` a matrix over its data. */
IMDFT_API imdft_status imdft_mapped_file_create(const char *path, const imdft_mat *like,
                                                const imdft_write_options *options, imdft_mat *view,
                                                imdft_mapped_file **file);

/* Puts the file at its path. Release the view first: what is written to it later still changes the file. */
IMDFT_API imdft_status imdft_mapped_file_commit(imdft_mapped_file *file);

/* Without a commit, the path stays as it was. Safe on NULL. */
IMDFT_API void imdft_mapped_file_destroy(imdft_mapped_file *file);

#endif
