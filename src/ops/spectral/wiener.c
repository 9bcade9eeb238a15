/* imdft_wiener. */
#include "core/store.h"
#include "ops/spectral/deconvolution.h"
#include "ops/spectral/padded.h"
#include <imdft/spectrum.h>
#include <math.h>

/* An estimated margin only has to hold what the kernel blurs in. A given border must outlast the inverse's tails. */
static double reach_of(int kernel_length, imdft_border border) {
    return border == IMDFT_BORDER_DEFAULT ? kernel_length + 4.0 : 8.0 * kernel_length + 32;
}

static imdft_status transform_kernel(struct call *call, const imdft_mat *kernel, const struct padded *padded,
                                     imdft_mat *spectrum) {
    const imdft_mat *image = &padded->image, *bins = &padded->spectrum;
    TRY(call_temporary(call, shape_resized(kernel, bins->rows, bins->cols, bins->type), spectrum));
    int mark = scratch_mark(call->ctx);
    imdft_mat wrapped;
    TRY(call_temporary(call, shape_resized(kernel, image->rows, image->cols, image->type), &wrapped));
    struct element_job job = {.rule = RULE_wrap_kernel, .dst = grid_of_mat(&wrapped), .in = {grid_of_mat(kernel)}};
    TRY(run_rule(call->ctx, job));
    TRY(imdft_dft(call->ctx, &wrapped, spectrum, NULL));
    scratch_unwind(call->ctx, mark);
    return IMDFT_OK;
}

/* A margin that the kernel could not have made is amplified into ringing, so find one that it could have. */
static imdft_status continue_blur(struct call *call, struct padded *padded, const imdft_mat *kernel_spectrum,
                                  double noise) {
    const double least_noise = 1e-6; /* without any, no margin would be better than another */
    imdft_mat roughness;
    TRY(call_temporary(call, shape_typed(kernel_spectrum, padded->image.type), &roughness));
    struct element_job job = {.rule = RULE_blur_roughness,
                              .dst = grid_of_mat(&roughness),
                              .in = {grid_of_mat(kernel_spectrum)},
                              .with.roughness = {padded->image.rows, padded->image.cols, fmax(noise, least_noise)}};
    TRY(run_rule(call->ctx, job));
    return estimate_margin(call, padded, &roughness);
}

static imdft_status restore_mean(struct call *call, const struct padded *padded, const imdft_mat *result) {
    imdft_mat missing;
    TRY(reduce_to_temporary(call, REDUCE_SUM, &padded->inside, &missing));
    TRY(add_scaled(call->ctx, &padded->sum, &missing, -1, &missing));
    return add_scaled(call->ctx, &padded->inside, &missing, 1 / pixel_count(result), result);
}

static imdft_status wiener(struct call *call, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst,
                           double noise, const imdft_deconvolve_options *options) {
    if (!(isfinite(noise) && noise >= 0))
        return fail(IMDFT_ERROR_ARGUMENT, "noise is %g but must be finite and 0 or more", noise);
    struct deconvolution problem;
    TRY(deconvolution_begin(call, src, kernel, dst, options, ANY_SIGNS, &problem));
    struct padding padding = {reach_of(problem.kernel.rows, problem.border),
                              reach_of(problem.kernel.cols, problem.border), problem.border, problem.border_value};
    struct padded padded;
    imdft_mat kernel_spectrum;
    TRY(padded_create(call, &problem.src, padding, problem.kernel.type, &padded));
    TRY(transform_kernel(call, &problem.kernel, &padded, &kernel_spectrum));
    if (problem.border == IMDFT_BORDER_DEFAULT)
        TRY(continue_blur(call, &padded, &kernel_spectrum, noise));
    TRY(imdft_dft(call->ctx, &padded.image, &padded.spectrum, NULL));
    TRY(imdft_div_spectrums(call->ctx, &padded.spectrum, &kernel_spectrum, &padded.spectrum, noise, NULL));
    TRY(padded_invert(call->ctx, &padded, &padded.image));
    return restore_mean(call, &padded, &problem.result);
}

imdft_status imdft_wiener(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst, double noise,
                          const imdft_deconvolve_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "wiener"));
    return call_end(&call, wiener(&call, src, kernel, dst, noise, options));
}
