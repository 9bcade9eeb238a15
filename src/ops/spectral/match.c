/* imdft_match_template. Both sides lose their means first, so that a pedestal costs no precision. */
#include "ops/spectral/windows.h"
#include <imdft/convolve.h>
#include <imdft/match.h>

static imdft_status find_scores_shape(const imdft_mat *src, const imdft_mat *pattern,
                                      const imdft_match_options *options, struct shape *shape) {
    TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    if (options->type && options->type != IMDFT_F32 && options->type != IMDFT_F64)
        return fail(IMDFT_ERROR_ARGUMENT, "type is %s but scores are f32 or f64", imdft_type_name(options->type));
    *shape = (struct shape){paired_count(src->planes, pattern->planes), src->rows - pattern->rows + 1,
                            src->cols - pattern->cols + 1, 1, options->type ? options->type : real_type_for(src->type)};
    const char *fault = shape->rows < 1 || shape->cols < 1   ? "it must be no larger"
                        : pattern->channels != src->channels ? "their channels must agree"
                        : shape->planes == 0                 ? "their planes must agree or be 1"
                                                             : NULL;
    if (fault)
        return fail(IMDFT_ERROR_ARGUMENT, "src is %s but the pattern is %s; %s", shape_text(shape_of(src)).text,
                    shape_text(shape_of(pattern)).text, fault);
    return IMDFT_OK;
}

static imdft_status centre(struct call *call, const imdft_mat *src, imdft_mat *centred) {
    TRY(call_temporary(call, shape_typed(src, IMDFT_F64), centred));
    return remove_mean(call, src, centred);
}

static imdft_status score(struct call *call, const imdft_mat *image, const imdft_mat *pattern,
                          const imdft_mat *scores) {
    imdft_mat products, of_windows, of_image, of_pattern;
    struct windows down = {0, pattern->rows, scores->rows}, across = {0, pattern->cols, scores->cols};
    TRY(window_moments(call, image, down, across, &of_windows, &of_image));
    down.count = across.count = 1;
    TRY(window_moments(call, pattern, down, across, &of_pattern, NULL));

    TRY(call_temporary(call, (struct shape){scores->planes, scores->rows, scores->cols, image->channels, IMDFT_F64},
                       &products));
    imdft_convolve_options correlate = {.correlate = 1, .mode = IMDFT_MODE_VALID};
    TRY(imdft_convolve(call->ctx, image, pattern, &products, &correlate));
    struct element_job job = {
        .rule = RULE_match_score,
        .in_double = true,
        .dst = grid_of_mat(scores),
        .in = {grid_of_mat(&products), grid_of_mat(&of_windows), grid_of_mat(&of_pattern), grid_of_mat(&of_image)},
        .with.match.pixels = pixel_count(pattern)};
    return run_rule(call->ctx, job);
}

static imdft_status match(struct call *call, const imdft_mat *src_given, const imdft_mat *pattern_given,
                          imdft_mat *scores, const imdft_match_options *options) {
    imdft_mat src_checked, pattern_checked, src, pattern, result, centred_src, centred_pattern;
    struct shape shape;
    TRY(check_real_source(call, "src", src_given, &src_checked));
    TRY(check_real_source(call, "pattern", pattern_given, &pattern_checked));
    TRY(find_scores_shape(&src_checked, &pattern_checked, options, &shape));
    TRY(call_source(call, &src_checked, &src));
    TRY(call_kernel(call, &pattern_checked, &pattern));
    TRY(call_result(call, scores, shape, RESULT_APART, &result));
    TRY(centre(call, &src, &centred_src));
    TRY(centre(call, &pattern, &centred_pattern));
    return score(call, &centred_src, &centred_pattern, &result);
}

imdft_status imdft_match_template(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *pattern, imdft_mat *scores,
                                  const imdft_match_options *options) {
    static const imdft_match_options defaults;
    struct call call;
    TRY(call_begin(&call, ctx, "match_template"));
    return call_end(&call, match(&call, src, pattern, scores, options ? options : &defaults));
}
