/* What the format behind each extension can hold. */
#ifndef IMDFT_IO_EXTENSIONS_H
#define IMDFT_IO_EXTENSIONS_H

#include "io/formats.h"

/* Picks the writer by extension, and refuses a shape or type that its format does not hold. */
imdft_status find_writer(const char *path, struct shape shape, format_writer **writer);

#endif
