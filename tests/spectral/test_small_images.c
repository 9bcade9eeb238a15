/* The smallest images, where margins, overlaps and windows run out. Under a sanitizer this also finds stray reads. */
#include "support/support.h"
#include <math.h>

static const int lengths[] = {1, 2, 3, 8, 9};

static void expect_bounded(imdft_status status, const imdft_mat *result, double bound) {
    REQUIRE_OK(status);
    struct values values = mat_values(result);
    for (size_t i = 0; i < values_count(values); i++)
        EXPECT(fabs(values.data[i]) <= bound, "element %zu is %g", i, values.data[i]);
}

/* On the CPU alone: the rules are the same on a GPU, where each of these sizes would take its own plans. */
TEST_TABLE(give_bounded_results, ON_CPU, COUNT_OF(lengths) * COUNT_OF(lengths)) {
    imdft_ctx *ctx = test_ctx();
    struct shape shape = {2, lengths[_i / COUNT_OF(lengths)], lengths[_i % COUNT_OF(lengths)], 2, IMDFT_F32};
    imdft_mat *a = guarded_input(values_uniform(shape, 1, 0, 1), PLACE_ODD);
    imdft_mat *b = guarded_input(values_uniform(shape, 2, 0, 1), PLACE_ODD);
    imdft_mat *kernel = guarded_input(values_uniform(image_shape(4, 5, IMDFT_F32), 3, 0, 1), PLACE_ODD);
    imdft_mat *dst = test_empty_mat();
    imdft_notch notch = {0.2, 0.3, 0.05};
    for (imdft_border border = IMDFT_BORDER_DEFAULT; border <= IMDFT_BORDER_WRAP; border++) {
        test_case("%s, border %d", shape_text(shape).text, border);
        imdft_filter_options filter = {.notches = &notch, .notch_count = 1, .border = border};
        imdft_deconvolve_options options = {.border = border};
        expect_bounded(imdft_filter(ctx, a, dst, &filter), dst, 2);
        expect_bounded(imdft_wiener(ctx, a, kernel, dst, 0.01, &options), dst, 6);
        expect_bounded(imdft_wiener(ctx, a, kernel, dst, 0, &options), dst, 1e6);
        expect_bounded(imdft_richardson_lucy(ctx, a, kernel, dst, 20, &options), dst, shape.rows * shape.cols);
    }
    expect_bounded(imdft_match_template(ctx, a, b, dst, NULL), dst, 1);
    expect_bounded(imdft_register(ctx, a, b, dst, NULL), dst, 9);
}
