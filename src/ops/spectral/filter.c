/* imdft_filter. */
#include "core/rules/gain.h"
#include "ops/spectral/padded.h"
#include <string.h>

enum { DEFAULT_ORDER = 2, MARGIN_STEPS = 16 };

static imdft_status check_cutoff(const char *name, double cutoff) {
    if (!(cutoff >= 0 && cutoff <= 1))
        return fail(IMDFT_ERROR_ARGUMENT,
                    "%s is %g but must lie within 0..1: it is in cycles per pixel, so a period of 10 pixels is 0.1",
                    name, cutoff);
    return IMDFT_OK;
}

static imdft_status check_notches(const imdft_filter_options *options) {
    if (options->notch_count < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "notch_count is %d but must be 0 or more", options->notch_count);
    if (options->notch_count > 0)
        TRY(check_pointer("notches", options->notches));
    for (int i = 0; i < options->notch_count; i++) {
        imdft_notch notch = options->notches[i];
        if (!(fabs(notch.fy) <= 0.5 && fabs(notch.fx) <= 0.5))
            return fail(IMDFT_ERROR_ARGUMENT, "a notch is at %g,%g but both must lie within -0.5..0.5 cycles per pixel",
                        notch.fy, notch.fx);
        if (!(notch.radius > 0 && notch.radius <= 1))
            return fail(IMDFT_ERROR_ARGUMENT,
                        "the notch at %g,%g has radius %g, which must be above 0 and at most 1 cycle per pixel",
                        notch.fy, notch.fx, notch.radius);
    }
    return IMDFT_OK;
}

static imdft_status check_options(const imdft_filter_options *options) {
    TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    TRY(check_choice("shape", (int)options->shape, IMDFT_FILTER_IDEAL));
    TRY(check_choice("border", (int)options->border, IMDFT_BORDER_WRAP));
    TRY(check_cutoff("lowpass", options->lowpass));
    TRY(check_cutoff("highpass", options->highpass));
    TRY(check_notches(options));
    if (options->lowpass == 0 && options->highpass == 0 && options->notch_count == 0)
        return fail(IMDFT_ERROR_ARGUMENT, "the options ask for no lowpass, highpass or notch");
    if (options->lowpass > 0 && options->highpass >= options->lowpass)
        return fail(IMDFT_ERROR_ARGUMENT, "the band from highpass %g up to lowpass %g is empty", options->highpass,
                    options->lowpass);
    if (options->order < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "order is %d but must be 1 or more", options->order);
    if (options->order > 0 && options->shape != IMDFT_FILTER_BUTTERWORTH)
        return fail(IMDFT_ERROR_ARGUMENT, "order is %d but only the Butterworth shape has one", options->order);
    return IMDFT_OK;
}

static int order_of(const imdft_filter_options *options) {
    return options->order ? options->order : DEFAULT_ORDER;
}

static bool estimates_margin(const imdft_filter_options *options) {
    return options->border == IMDFT_BORDER_DEFAULT && options->notch_count > 0;
}

/* In pixels. The filter's narrowest feature decides, and how sharp its edge is. */
static double filter_reach(const imdft_filter_options *options) {
    /* A gain that is not level at the highest frequency gives every filter a faint tail. */
    const double least_reach = 32, sharpest_periods = 16;
    double narrowest = options->highpass > 0 ? options->highpass : options->lowpass > 0 ? options->lowpass : 1;
    for (int i = 0; i < options->notch_count; i++)
        narrowest = fmin(narrowest, options->notches[i].radius);
    double periods = options->shape == IMDFT_FILTER_GAUSSIAN ? 1.25 : sharpest_periods;
    if (options->shape == IMDFT_FILTER_BUTTERWORTH)
        periods = fmin(periods, 2 / sin(M_PI / 2 / order_of(options)));
    if (estimates_margin(options)) /* which then has no step for a sharp filter to carry far */
        periods = 1;
    return fmax(periods / narrowest, least_reach);
}

/* Builds up a gain in `gain`, one factor at a time. */
struct gain_builder {
    imdft_mat gain;
    struct filter_factor common; /* what all factors share */
    bool started;
    double at_zero_frequency;
};

static imdft_status add_factor(imdft_ctx *ctx, struct gain_builder *builder, const struct filter_factor *factor) {
    struct element_job job = {.rule = RULE_filter_gain, .dst = grid_of_mat(&builder->gain), .with.filter = *factor};
    if (builder->started)
        job.in[0] = job.dst;
    builder->started = true;
    builder->at_zero_frequency *= filter_gain(factor, 0, 0);
    return run_rule(ctx, job);
}

static imdft_status add_notches(imdft_ctx *ctx, struct gain_builder *builder, const imdft_notch *notches, int count) {
    struct filter_factor factor = builder->common;
    for (; count > 0; notches += factor.notch_count, count -= factor.notch_count) {
        factor.notch_count = (int)min64(count, JOB_NOTCHES);
        memcpy(factor.notches, notches, (size_t)factor.notch_count * sizeof *notches);
        TRY(add_factor(ctx, builder, &factor));
    }
    return IMDFT_OK;
}

/* Stripes that stop or turn at an edge spread beyond their notch, and so would survive near that edge. */
static imdft_status continue_stripes(struct call *call, struct padded *padded, const imdft_mat *notch_gain) {
    imdft_mat roughness;
    TRY(call_temporary(call, shape_of(notch_gain), &roughness));
    struct element_job job = {.rule = RULE_notch_roughness,
                              .dst = grid_of_mat(&roughness),
                              .in = {grid_of_mat(notch_gain)},
                              .with.roughness = {.rows = padded->image.rows, .cols = padded->image.cols}};
    TRY(run_rule(call->ctx, job));
    return estimate_margin(call, padded, &roughness, MARGIN_STEPS);
}

static imdft_status apply_filter(struct call *call, const imdft_mat *src, const imdft_mat *result, imdft_type work,
                                 const imdft_filter_options *options) {
    double reach = filter_reach(options);
    struct padding padding = {reach, reach, options->border, options->border_value};
    if (estimates_margin(options)) { /* an image tells little of what lies further off than its own size */
        padding.row_reach = fmin(reach, src->rows);
        padding.col_reach = fmin(reach, src->cols);
    } else if (padding.border == IMDFT_BORDER_DEFAULT) {
        padding.border = IMDFT_BORDER_REFLECT_101;
    }
    struct padded padded;
    TRY(padded_create(call, src, padding, work, &padded));

    struct gain_builder builder = {.common = {.rows = padded.image.rows,
                                              .cols = padded.image.cols,
                                              .shape = options->shape,
                                              .order = order_of(options)},
                                   .at_zero_frequency = 1};
    TRY(call_temporary(call, (struct shape){1, padded.spectrum.rows, padded.spectrum.cols, 1, work}, &builder.gain));
    TRY(add_notches(call->ctx, &builder, options->notches, options->notch_count));
    if (estimates_margin(options))
        TRY(continue_stripes(call, &padded, &builder.gain));
    struct filter_factor band = builder.common;
    band.lowpass = options->lowpass;
    band.highpass = options->highpass;
    if (band.lowpass > 0 || band.highpass > 0)
        TRY(add_factor(call->ctx, &builder, &band));

    TRY(padded_apply_gain(call->ctx, &padded, &padded.image, &builder.gain, &padded.image));
    context_name_algorithm(call->ctx, "filter, spectrum of %dx%d", padded.image.rows, padded.image.cols);
    double mean_gain = options->keep_mean ? 1 : builder.at_zero_frequency;
    return add_scaled(call->ctx, &padded.inside, &padded.sum, mean_gain / pixel_count(src), result);
}

static imdft_status filter(struct call *call, const imdft_mat *given, imdft_mat *dst,
                           const imdft_filter_options *options) {
    imdft_mat checked, src, result;
    struct real_types types;
    TRY(check_real_source(call, "src", given, &checked));
    TRY(check_options(options));
    TRY(choose_real_types(checked.type, options->type, &types));
    TRY(call_source(call, &checked, &src));
    TRY(call_result(call, dst, shape_typed(&src, types.result), RESULT_IN_PLACE, &result));
    return apply_filter(call, &src, &result, types.work, options);
}

imdft_status imdft_filter(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst, const imdft_filter_options *options) {
    static const imdft_filter_options defaults;
    struct call call;
    TRY(call_begin(&call, ctx, "filter"));
    return call_end(&call, filter(&call, src, dst, options ? options : &defaults));
}
