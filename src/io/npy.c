/* NumPy's .npy. */
#include "io/formats.h"
#include "io/npy_header.h"

static void use_fortran_order(struct stored_samples *samples, const uint64_t sizes[AXIS_COUNT]) {
    ptrdiff_t step = samples->format.bytes;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        samples->steps[axis] = step;
        step *= (ptrdiff_t)sizes[axis];
    }
}

static bool can_stay_mapped(const struct input *input, const struct npy_header *header, imdft_type type) {
    return input->options.map && input->is_mapped && !header->fortran_order &&
           sample_format_is_ours(header->format, type) && header->data_offset % imdft_type_size(type) == 0;
}

static imdft_status share_mapping(const struct input *input, size_t offset, struct shape shape, imdft_mat *mat) {
    if (input->options.max_bytes)
        TRY(input_check_limit(input, shape));
    *mat = mat_over((uint8_t *)input->holder.data + offset, shape, IMDFT_HOST);
    mat->owner = input->holder.owner;
    mat_retain(mat);
    return IMDFT_OK;
}

imdft_status read_npy(const struct input *input, struct decoded *decoded) {
    struct npy_header header;
    TRY(npy_parse_header(input, &header));
    imdft_type type = IMDFT_U8;
    TRY(sample_type(input, header.format, &type));
    struct shape shape;
    TRY(input_shape(input, header.sizes, type, &shape));
    decoded->info.axes = header.axes;

    bool stays_mapped = can_stay_mapped(input, &header, type);
    if (!stays_mapped)
        TRY(input_check_limit(input, shape));
    TRY(input_check_holds(input, header.data_offset, shape_samples(shape) * header.format.bytes));
    if (stays_mapped)
        return share_mapping(input, header.data_offset, shape, &decoded->mat);

    struct stored_samples samples = dense_samples(input->bytes + header.data_offset, header.format, shape);
    if (header.fortran_order)
        use_fortran_order(&samples, header.sizes);
    return samples_to_mat(input, &samples, &decoded->mat);
}

imdft_status write_npy(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    struct npy_header_text header = npy_format_header(shape_of(src), options);
    output_write(output, header.bytes, header.length);
    for (int64_t row = 0; row < mat_row_count(src); row++)
        output_write(output, mat_row(src, row), mat_row_bytes(src));
    return output_check(output);
}
