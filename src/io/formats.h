/* The file formats: how each is recognised, what it holds, and its reader and writer. */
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

/* Picks the reader by content and runs it. */
imdft_status decode(const struct input *input, struct decoded *decoded);

/* Picks the writer by extension, and refuses a shape or type that its format does not hold. */
imdft_status find_writer(const char *path, struct shape shape, format_writer **writer);

#endif
