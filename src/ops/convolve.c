/* Turns every mode, origin and flip into one correlation. */
#include "ops/convolve.h"

#include "ops/checks.h"

static imdft_status check_origin(const char *name, int origin, int kernel_length, imdft_mode mode) {
    int lowest = -(kernel_length / 2), highest = (kernel_length - 1) / 2;
    if (origin != 0 && mode != IMDFT_MODE_SAME)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %d, but only mode SAME takes an origin", name, origin);
    if (origin < lowest || origin > highest)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %d, but for a kernel of length %d it must be from %d to %d", name,
                    origin, kernel_length, lowest, highest);
    return IMDFT_OK;
}

imdft_status check_filter(const struct call *call, const imdft_mat *kernel, const imdft_convolve_options *options,
                          struct filter *filter) {
    *filter = (struct filter){.options = options ? *options : (imdft_convolve_options){0}};
    options = &filter->options;
    TRY(call_check(call, "kernel", kernel, &filter->kernel));
    TRY(check_real("kernel", &filter->kernel));
    TRY(check_choice("mode", (int)options->mode, IMDFT_MODE_FULL));
    TRY(check_choice("border", (int)options->border, IMDFT_BORDER_WRAP));
    TRY(check_choice("method", (int)options->method, IMDFT_METHOD_FFT));
    TRY(check_real_type(options->type));
    TRY(check_origin("origin_row", options->origin_row, filter->kernel.rows, options->mode));
    TRY(check_origin("origin_col", options->origin_col, filter->kernel.cols, options->mode));
    return check_reserved(options->reserved, COUNT_OF(options->reserved));
}

static int64_t result_length(imdft_mode mode, int64_t length, int64_t kernel_length) {
    int64_t growth = mode == IMDFT_MODE_FULL ? 1 : mode == IMDFT_MODE_VALID ? -1 : 0;
    return length + growth * (kernel_length - 1);
}

/* How far before a result's own position its window starts. */
static int64_t window_lead(const imdft_convolve_options *options, int kernel_length, int origin) {
    if (options->mode != IMDFT_MODE_SAME)
        return options->mode == IMDFT_MODE_FULL ? kernel_length - 1 : 0;
    int anchor = kernel_length / 2 + origin;
    return options->correlate ? anchor : kernel_length - 1 - anchor;
}

static imdft_status result_shape(const struct filter *filter, const imdft_mat *source, struct shape *shape) {
    const imdft_mat *kernel = &filter->kernel;
    imdft_mode mode = filter->options.mode;
    const char *fault = NULL;
    if (kernel->channels != 1 && kernel->channels != source->channels)
        fault = "the kernel must have one channel or src's";
    else if (paired_count(source->planes, kernel->planes) == 0)
        fault = "their planes must pair up, or one must have a single plane";
    else if (mode == IMDFT_MODE_VALID && (kernel->rows > source->rows || kernel->cols > source->cols))
        fault = "mode VALID needs the kernel to fit within src";
    if (fault)
        return fail(IMDFT_ERROR_ARGUMENT, "src is %s and the kernel is %s, but %s", shape_text(shape_of(source)).text,
                    shape_text(shape_of(kernel)).text, fault);
    shape->planes = paired_count(source->planes, kernel->planes);
    shape->channels = source->channels;
    shape->type = real_types_for(source->type, filter->options.type).result;
    TRY(check_length("rows", result_length(mode, source->rows, kernel->rows), &shape->rows));
    return check_length("cols", result_length(mode, source->cols, kernel->cols), &shape->cols);
}

static struct correlation correlation_of(const struct filter *filter, const imdft_mat *source, const imdft_mat *kernel,
                                         const imdft_mat *result) {
    const imdft_convolve_options *options = &filter->options;
    struct correlation problem = {.src =
                                      grid_broadcast(grid_of_mat(source), (const int64_t[]){result->planes, 1, 1, 1}),
                                  .kernel = grid_of_mat(kernel),
                                  .dst = grid_of_mat(result),
                                  .top = window_lead(options, kernel->rows, options->origin_row),
                                  .left = window_lead(options, kernel->cols, options->origin_col),
                                  .border = options->border,
                                  .border_value = options->border_value,
                                  .precision = real_types_for(source->type, options->type).work,
                                  .method = options->method,
                                  .kernel_id = filter->kernel_id};
    if (problem.border == IMDFT_BORDER_DEFAULT)
        problem.border = options->mode == IMDFT_MODE_SAME ? IMDFT_BORDER_REFLECT_101 : IMDFT_BORDER_CONSTANT;
    /* Tiles reach past the windows, and must not bring in a value that no window reads. */
    if (options->mode == IMDFT_MODE_VALID || (kernel->rows == 1 && kernel->cols == 1)) {
        problem.border = IMDFT_BORDER_CONSTANT;
        problem.border_value = 0;
    }
    if (!options->correlate)
        problem.kernel = grid_flip(grid_flip(problem.kernel, AXIS_ROW), AXIS_COL);
    return problem;
}

/* A host image goes to a device in bands, so it may be larger than the device's memory. */
static bool needs_bands(const imdft_ctx *ctx, const imdft_mat *source, const imdft_mat *dst, struct shape shape) {
    bool result_on_host = dst && dst->data && shapes_equal(shape_of(dst), shape) && dst->device == IMDFT_HOST;
    return ctx->backend->device && (source->device == IMDFT_HOST || result_on_host);
}

static imdft_status correlate(struct call *call, const struct filter *filter, imdft_mat *source, imdft_mat *dst,
                              struct shape shape) {
    imdft_ctx *ctx = call->ctx;
    bool in_bands = needs_bands(ctx, source, dst, shape);
    if (in_bands) {
        TRY(call_wait_for(call, source));
        call_note_source(call, source);
    } else {
        TRY(call_source(call, source, source));
    }
    imdft_mat kernel, result;
    TRY(call_kernel(call, &filter->kernel, &kernel));
    TRY(call_result(call, dst, shape, in_bands ? RESULT_ANY_PLACE : RESULT_APART, &result));
    struct correlation problem = correlation_of(filter, source, &kernel, &result);
    return in_bands ? ctx->backend->device->correlate_in_bands(ctx, &problem, source, &result)
                    : ctx->backend->correlate(ctx, &problem);
}

imdft_status apply_filter(struct call *call, const struct filter *filter, const imdft_mat *src, imdft_mat *dst) {
    imdft_mat source;
    struct shape shape;
    TRY(call_check(call, "src", src, &source));
    TRY(check_real("src", &source));
    TRY(result_shape(filter, &source, &shape));
    bool on_host = source.device == IMDFT_HOST;
    TRY(correlate(call, filter, &source, dst, shape));
    if (on_host)
        context_report_progress(call->ctx, 1);
    return IMDFT_OK;
}

imdft_status imdft_convolve(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                            const imdft_convolve_options *options) {
    struct call call;
    struct filter filter;
    TRY(call_begin(&call, ctx, "convolve"));
    imdft_status status = check_filter(&call, kernel, options, &filter);
    return call_end(&call, status == IMDFT_OK ? apply_filter(&call, &filter, src, dst) : status);
}
