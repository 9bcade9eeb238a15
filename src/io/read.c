/* imdft_read: decode into a new matrix, and touch dst only once that has succeeded. */
#include "io/formats.h"

static imdft_status read_file(struct input *input, struct decoded *decoded) {
    TRY(check_pointer("path", input->path));
    TRY(check_reserved(input->options.reserved, COUNT_OF(input->options.reserved)));
    TRY(input_open(input));
    return decode(input, decoded);
}

static imdft_status deliver(const imdft_mat *fresh, imdft_mat *dst) {
    bool fits = false;
    TRY(mat_check_result("dst", dst, shape_of(fresh), &fits));
    if (!fits) {
        mat_retain(fresh);
        mat_replace(dst, fresh);
        return IMDFT_OK;
    }
    imdft_mat checked;
    TRY(mat_check("dst", dst, &checked));
    copy_rows(fresh, &checked);
    return IMDFT_OK;
}

static imdft_status read_into(struct input *input, struct decoded *decoded, imdft_mat *dst) {
    TRY(check_pointer("dst", dst));
    if (dst->data && dst->device != IMDFT_HOST)
        return fail(IMDFT_ERROR_ARGUMENT, "dst is on a GPU: read to the host, then upload");
    TRY(read_file(input, decoded));
    TRY(deliver(&decoded->mat, dst));
    decoded->info.mapped = input->is_mapped && dst->owner == input->holder.owner;
    return IMDFT_OK;
}

imdft_status imdft_read_with_info(const char *path, imdft_mat *dst, imdft_file_info *info,
                                  const imdft_read_options *options) {
    error_set_call("read");
    struct input input = {.path = path, .options = options ? *options : (imdft_read_options){0}};
    struct decoded decoded = {0};
    imdft_status status = read_into(&input, &decoded, dst);
    if (status == IMDFT_OK && info)
        *info = decoded.info;
    imdft_mat_release(&decoded.mat);
    input_close(&input);
    return status;
}

imdft_status imdft_read(const char *path, imdft_mat *dst, const imdft_read_options *options) {
    return imdft_read_with_info(path, dst, NULL, options);
}
