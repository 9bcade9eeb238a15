/* imdft_wiener. It minimises |blur(x) - src|^2 + noise |x - mean|^2, which for a periodic image is one division of
 * spectra. Any other gets a margin that makes it periodic first. */
#include "core/store.h"
#include "ops/spectral/deconvolution.h"
#include "ops/spectral/descent.h"
#include "ops/spectral/padded.h"
#include <imdft/spectrum.h>
#include <math.h>

enum { SPARE_REACH = 4, MORE_BORDER_STEPS = 8 };

/* The margin is estimated for at least this much noise: without any, no margin would be better than another. */
static const double LEAST_NOISE = 1e-6;

/* The less noise, the more a misfit is amplified, and the slower the descent. Fitted to blurred photographs. */
static int descent_steps(double noise) {
    return 8 + (int)(0.6 * pow(fmax(noise, LEAST_NOISE), -0.4));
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
    imdft_mat roughness;
    TRY(call_temporary(call, shape_typed(kernel_spectrum, padded->image.type), &roughness));
    struct element_job job = {.rule = RULE_blur_roughness,
                              .dst = grid_of_mat(&roughness),
                              .in = {grid_of_mat(kernel_spectrum)},
                              .with.roughness = {padded->image.rows, padded->image.cols, fmax(noise, LEAST_NOISE)}};
    TRY(run_rule(call->ctx, job));
    return estimate_margin(call, padded, &roughness, descent_steps(noise));
}

static imdft_status divide_spectra(struct call *call, struct padded *padded, const struct blur *blur, double noise) {
    int mark = scratch_mark(call->ctx);
    imdft_mat kernel_spectrum;
    TRY(transform_kernel(call, &blur->kernel, padded, &kernel_spectrum));
    if (blur->border != IMDFT_BORDER_WRAP)
        TRY(continue_blur(call, padded, &kernel_spectrum, noise));
    TRY(imdft_dft(call->ctx, &padded->image, &padded->spectrum, NULL));
    TRY(imdft_div_spectrums(call->ctx, &padded->spectrum, &kernel_spectrum, &padded->spectrum, noise, NULL));
    scratch_unwind(call->ctx, mark);
    return padded_invert(call->ctx, padded, &padded->image);
}

/* The function that is minimised, of an estimate without the mean. */
struct misfit {
    struct blur blur; /* with a border value of 0 */
    double noise;
    imdft_mat blurred;
};

/* slope = gather(misfit->blurred) + noise * x */
static imdft_status finish_slope(struct call *call, const struct misfit *misfit, const imdft_mat *x, imdft_mat *slope) {
    TRY(blur_gather(call, &misfit->blur, &misfit->blurred, slope));
    return add_scaled(call->ctx, slope, x, misfit->noise, slope);
}

static imdft_status find_change(struct call *call, void *function, const imdft_mat *direction, imdft_mat *change) {
    struct misfit *misfit = function;
    TRY(blur_apply(call->ctx, &misfit->blur, direction, &misfit->blurred));
    return finish_slope(call, misfit, direction, change);
}

/* Brings the estimate for an unknown border towards the one for the border that was named. */
static imdft_status fit_border(struct call *call, const struct padded *padded, const struct deconvolution *problem,
                               double noise) {
    struct misfit misfit = {.blur = problem->blur, .noise = noise};
    misfit.blur.border_value = 0;
    struct descent descent = {.point = padded->inside,
                              .find_change = find_change,
                              .function = &misfit,
                              .steps = descent_steps(noise) + MORE_BORDER_STEPS};
    TRY(call_temporary(call, shape_of(&descent.point), &misfit.blurred));
    TRY(call_temporary(call, shape_of(&descent.point), &descent.slope));
    imdft_mat *with_mean = &descent.slope;
    TRY(add_scaled(call->ctx, &descent.point, &padded->sum, 1 / pixel_count(with_mean), with_mean));
    TRY(blur_apply(call->ctx, &problem->blur, with_mean, &misfit.blurred));
    TRY(add_scaled(call->ctx, &misfit.blurred, &problem->src, -1, &misfit.blurred));
    TRY(finish_slope(call, &misfit, &descent.point, &descent.slope));
    return descend(call, &descent);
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
    const struct blur *blur = &problem.blur;
    struct padding padding = {(double)blur->kernel.rows + SPARE_REACH, (double)blur->kernel.cols + SPARE_REACH,
                              blur->border == IMDFT_BORDER_WRAP ? IMDFT_BORDER_WRAP : IMDFT_BORDER_DEFAULT, 0};
    struct padded padded;
    TRY(padded_create(call, &problem.src, padding, blur->kernel.type, &padded));
    TRY(divide_spectra(call, &padded, blur, noise));
    if (blur->border != padding.border)
        TRY(fit_border(call, &padded, &problem, noise));
    context_name_algorithm(call->ctx, "wiener, spectrum of %dx%d", padded.image.rows, padded.image.cols);
    return restore_mean(call, &padded, &problem.result);
}

imdft_status imdft_wiener(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst, double noise,
                          const imdft_deconvolve_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "wiener"));
    return call_end(&call, wiener(&call, src, kernel, dst, noise, options));
}
