/* The header of a .npy: a Python dictionary of descr, fortran_order and shape. */
#ifndef IMDFT_IO_NPY_HEADER_H
#define IMDFT_IO_NPY_HEADER_H

#include "io/samples.h"

struct npy_header {
    struct sample_format format;
    bool fortran_order;
    int axes;
    uint64_t sizes[AXIS_COUNT]; /* of a matrix: 1 where the file has no such axis */
    size_t data_offset;
};

imdft_status npy_parse_header(const struct input *input, struct npy_header *header);

struct npy_header_text {
    char bytes[128];
    size_t length;
};

/* `options` has its defaults filled in. */
struct npy_header_text npy_format_header(struct shape shape, const imdft_write_options *options);

#endif
