/* The checks that every way of writing a file starts with. */
#ifndef IMDFT_IO_WRITE_H
#define IMDFT_IO_WRITE_H

#include "io/formats.h"

struct write_request {
    struct shape shape;
    imdft_write_options options; /* with the defaults filled in */
    format_writer *write;
};

imdft_status check_write_request(const char *path, const imdft_mat *like, const imdft_write_options *options,
                                 struct write_request *request);

#endif
