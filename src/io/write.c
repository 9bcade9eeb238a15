#include "io/write.h"

#include "io/extensions.h"

enum { DEFAULT_QUALITY = 95, BEST_QUALITY = 100 };

static imdft_status check_options(imdft_write_options *options) {
    TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    if (options->quality < 0 || options->quality > BEST_QUALITY)
        return fail(IMDFT_ERROR_ARGUMENT, "quality is %d, but must be from 1 to 100", options->quality);
    if (options->axes < 0 || options->axes > AXIS_COUNT)
        return fail(IMDFT_ERROR_ARGUMENT, "axes is %d, but must be from 1 to 4", options->axes);
    if (!options->quality)
        options->quality = DEFAULT_QUALITY;
    if (!options->axes)
        options->axes = options->stack ? 3 : 2;
    return IMDFT_OK;
}

imdft_status check_write_request(const char *path, const imdft_mat *like, const imdft_write_options *options,
                                 struct write_request *request) {
    TRY(check_pointer("path", path));
    TRY(check_pointer("like", like));
    request->options = options ? *options : (imdft_write_options){0};
    TRY(check_options(&request->options));
    request->shape = shape_of(like);
    size_t bytes = 0;
    TRY(shape_bytes(request->shape, &bytes));
    return find_writer(path, request->shape, &request->write);
}

imdft_status imdft_write_check(const char *path, const imdft_mat *like, const imdft_write_options *options) {
    error_set_call("write");
    struct write_request request;
    return check_write_request(path, like, options, &request);
}

static imdft_status write_whole(struct output *output, const char *path, const imdft_mat *src,
                                const struct write_request *request) {
    TRY(output_open(output, path));
    TRY(request->write(output, src, &request->options));
    return output_commit(output);
}

imdft_status imdft_write(const char *path, const imdft_mat *src, const imdft_write_options *options) {
    error_set_call("write");
    imdft_mat checked;
    TRY(mat_check("src", src, &checked));
    if (checked.device != IMDFT_HOST)
        return fail(IMDFT_ERROR_ARGUMENT, "src is on a GPU: download it first");
    struct write_request request;
    TRY(check_write_request(path, &checked, options, &request));

    struct output output;
    imdft_status status = write_whole(&output, path, &checked, &request);
    output_close(&output);
    return status;
}
