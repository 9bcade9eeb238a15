/* The file formats: their readers and writers, and which of them this build has. */
#ifndef IMDFT_IO_FORMATS_H
#define IMDFT_IO_FORMATS_H

#include "io/input.h"
#include "io/output.h"
#include "io/rows.h"

typedef imdft_status format_reader(const struct input *input, struct decoded *decoded);

/* `src` is checked, on the host, and has a shape and type that the format holds. */
typedef imdft_status format_writer(struct output *output, const imdft_mat *src, const imdft_write_options *options);

format_reader read_png, read_jpeg, read_bmp, read_pnm, read_tiff, read_npy, read_text;
format_writer write_png, write_jpeg, write_bmp, write_pnm, write_tiff, write_npy, write_csv, write_tsv, write_txt;

#if IMDFT_HAS_STB
#define WITH_STB(function) function
#else
#define WITH_STB(function) NULL
#endif

#if IMDFT_HAS_TIFF
#define WITH_TIFF(function) function
#else
#define WITH_TIFF(function) NULL
#endif

/* The refusal for a format whose function is NULL. */
imdft_status left_out_of_build(const char *path, const char *format);

/* Picks the reader by content and runs it. */
imdft_status decode(const struct input *input, struct decoded *decoded);

#endif
