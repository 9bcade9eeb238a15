#include "ops/spectral/deconvolution.h"

#include "core/rules/places.h"
#include <math.h>

static imdft_status check_weights(const struct grid *kernel, struct place signal, enum kernel_signs signs) {
    double sum = 0, size = 0;
    for (int64_t row = 0; row < kernel->size[AXIS_ROW]; row++) {
        for (int64_t col = 0; col < kernel->size[AXIS_COL]; col++) {
            double weight = element_on_host(grid_at(kernel, place_at(signal, row, col)), kernel->type);
            if (!isfinite(weight) || (signs == NO_NEGATIVE_WEIGHTS && weight < 0))
                return fail(IMDFT_ERROR_ARGUMENT, "the kernel has %g at row %lld, col %lld, but its weights must be %s",
                            weight, (long long)row, (long long)col, isfinite(weight) ? "0 or more" : "finite");
            sum += weight;
            size += fabs(weight);
        }
    }
    if (fabs(sum) <= 1e-6 * size)
        return fail(IMDFT_ERROR_ARGUMENT, "the kernel sums to 0, so it is not a blur that can be undone");
    return IMDFT_OK;
}

static imdft_status check_kernel(const imdft_mat *src, const imdft_mat *kernel, enum kernel_signs signs) {
    if (paired_count(src->planes, kernel->planes) != src->planes ||
        paired_count(src->channels, kernel->channels) != src->channels)
        return fail(IMDFT_ERROR_ARGUMENT, "src is %s but the kernel is %s; its planes and channels must be 1 or src's",
                    shape_text(shape_of(src)).text, shape_text(shape_of(kernel)).text);
    if (kernel->device != IMDFT_HOST)
        return IMDFT_OK;
    struct grid weights = grid_of_mat(kernel);
    for (int plane = 0; plane < kernel->planes; plane++)
        for (int channel = 0; channel < kernel->channels; channel++)
            TRY(check_weights(&weights, (struct place){{plane, 0, 0, channel}}, signs));
    return IMDFT_OK;
}

static imdft_status normalise_kernel(struct call *call, const imdft_mat *kernel, imdft_type type, imdft_mat *result) {
    imdft_mat sum;
    TRY(reduce_to_temporary(call, REDUCE_SUM, kernel, &sum));
    TRY(call_temporary(call, shape_typed(kernel, type), result));
    return divide_into(call->ctx, kernel, &sum, result);
}

imdft_status deconvolution_begin(struct call *call, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                                 const imdft_deconvolve_options *options, enum kernel_signs signs,
                                 struct deconvolution *problem) {
    static const imdft_deconvolve_options defaults;
    options = options ? options : &defaults;
    imdft_mat src_checked, kernel_checked, kernel_ready;
    struct real_types types;
    TRY(check_real_source(call, "src", src, &src_checked));
    TRY(check_real_source(call, "kernel", kernel, &kernel_checked));
    TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    TRY(check_choice("border", (int)options->border, IMDFT_BORDER_WRAP));
    TRY(choose_real_types(src_checked.type, options->type, &types));
    TRY(check_kernel(&src_checked, &kernel_checked, signs));
    problem->blur.border = options->border;
    problem->blur.border_value = options->border_value;

    TRY(call_source(call, &src_checked, &problem->src));
    TRY(call_kernel(call, &kernel_checked, &kernel_ready));
    TRY(call_result(call, dst, shape_typed(&src_checked, types.result), RESULT_IN_PLACE, &problem->result));
    return normalise_kernel(call, &kernel_ready, types.work, &problem->blur.kernel);
}
