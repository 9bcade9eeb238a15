/* Faults of convolution that users of other libraries have reported. */
#include "convolution/convolution_case.h"
#include "core/store.h"
#include "reported/patterns.h"
#include <math.h>

static const imdft_convolve_options valid = {.mode = IMDFT_MODE_VALID}, zero_border = {.border = IMDFT_BORDER_CONSTANT};

static struct convolution prepared(struct values src, struct values kernel, imdft_convolve_options options) {
    struct convolution_case given = {.options = options, .src_place = PLACE_ODD, .dst_place = PLACE_ODD};
    return convolution_prepare_values(given, src, kernel);
}

/* Checks every algorithm against the reference, and gives the reference, to be held to the published figures. */
static struct values agreed(struct values src, struct values kernel, imdft_convolve_options options) {
    struct convolution convolution = prepared(src, kernel, options);
    convolution_check_every_algorithm(test_ctx(), &convolution);
    return convolution.wanted;
}

TEST(a_views_border_never_reads_its_parent, ON_EVERY_BACKEND) {
    struct values whole = residues(32, 32, IMDFT_F32);
    struct convolution convolution =
        prepared(values_crop(whole, 8, 8, 16, 16), counting(13, 13), (imdft_convolve_options){.correlate = 1});
    expect_pixel(convolution.wanted, 0, 0, 104380, 0);
    convolution.src = test_empty_mat();
    convolution.dst = guarded_output(convolution.wanted.shape, PLACE_DENSE);
    REQUIRE_OK(imdft_mat_roi(owned_input(whole), convolution.src, 8, 8, 16, 16));
    FOR_EACH_ALGORITHM(test_ctx())
        if (algorithm_accepted(convolution_run(test_ctx(), &convolution)))
            convolution_expect(&convolution, guarded_result(convolution.dst));
}

TEST(a_convolver_keeps_no_stale_shape, ON_EVERY_BACKEND) {
    static const int sizes[][2] = {{40, 60}, {20, 30}, {60, 40}};
    imdft_convolver *convolver = test_new_convolver(test_ctx(), guarded_input(counting(5, 5), PLACE_ODD), &valid);
    imdft_mat *dst = test_empty_mat();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct convolution convolution = prepared(residues(sizes[i][0], sizes[i][1], IMDFT_F32), counting(5, 5), valid);
        REQUIRE_OK(imdft_convolver_apply(convolver, convolution.src, dst));
        expect_shape(shape_of(dst), image_shape(sizes[i][0] - 4, sizes[i][1] - 4, IMDFT_F32));
        convolution_expect(&convolution, mat_values(dst));
    }
}

/* Along a row, and along a column. */
static void expect_line(struct values src, struct values kernel, imdft_convolve_options options, struct values wanted) {
    expect_equal(agreed(src, kernel, options), wanted);
    options.origin_row = options.origin_col;
    options.origin_col = 0;
    expect_equal(agreed(reference_transpose(src), reference_transpose(kernel), options), reference_transpose(wanted));
}

TEST(convolution_flips_the_kernel_and_correlation_does_not, ON_EVERY_BACKEND) {
    expect_line(counting(1, 4), ROW(1, 10), valid, ROW(12, 23, 34));
    expect_line(counting(1, 4), ROW(1, 10), (imdft_convolve_options){.mode = IMDFT_MODE_VALID, .correlate = 1},
                ROW(21, 32, 43));
}

TEST(each_mode_has_its_size, ON_EVERY_BACKEND) {
    struct values image = residues(4, 5, IMDFT_F32), kernel = counting(4, 5);
    expect_shape(agreed(image, kernel, (imdft_convolve_options){.mode = IMDFT_MODE_FULL}).shape,
                 image_shape(7, 9, IMDFT_F32));
    expect_shape(agreed(image, kernel, zero_border).shape, image.shape);
    expect_equal(agreed(image, kernel, valid), ROW(1117));
}

TEST(origins_give_each_of_scipys_centrings, ON_EVERY_BACKEND) {
    imdft_convolve_options options = {.border = IMDFT_BORDER_CONSTANT, .origin_col = -1};
    expect_line(counting(1, 5), ROW(1, 10), options, ROW(1, 12, 23, 34, 45));
    options.correlate = 1;
    expect_line(counting(1, 5), ROW(1, 10), options, ROW(21, 32, 43, 54, 5));
    options.origin_col = 0;
    expect_line(counting(1, 5), ROW(1, 10), options, ROW(10, 21, 32, 43, 54));
}

TEST(a_bank_of_filters_keeps_every_result, ON_EVERY_BACKEND) {
    struct values bank = {stack_shape(3, 1, 2, 1, IMDFT_F32), counting(3, 2).data};
    struct values got =
        agreed(counting(1, 5), bank, (imdft_convolve_options){.border = IMDFT_BORDER_CONSTANT, .origin_col = -1});
    expect_equal(got, values_from(stack_shape(3, 1, 5, 1, IMDFT_F32),
                                  (double[]){1, 4, 7, 10, 13, 3, 10, 17, 24, 31, 5, 16, 27, 38, 49}));
}

static struct values result_of(const struct convolution *convolution) {
    REQUIRE_OK(convolution_run(test_ctx(), convolution));
    return guarded_result(convolution->dst);
}

TEST(one_nan_spoils_nine_pixels_directly_and_at_least_those_by_fft, ON_EVERY_BACKEND) {
    struct values image = ones(9, 9);
    *values_pixel(image, 4, 4) = NAN;
    struct convolution convolution = prepared(
        image, ones(3, 3), (imdft_convolve_options){.border = IMDFT_BORDER_CONSTANT, .method = IMDFT_METHOD_DIRECT});
    expect_equal(result_of(&convolution), convolution.wanted);
    convolution.given.options.method = IMDFT_METHOD_FFT;
    expect_equal(values_crop(result_of(&convolution), 3, 3, 3, 3), values_constant(image_shape(3, 3, IMDFT_F32), NAN));
}

TEST(a_huge_pixel_does_not_swamp_direct_or_double_results, ON_EVERY_BACKEND) {
    struct values image = ones(32, 32);
    image.data[0] = 1e8;
    struct convolution direct =
        prepared(image, ones(3, 3), (imdft_convolve_options){.mode = IMDFT_MODE_VALID, .method = IMDFT_METHOD_DIRECT});
    expect_equal(values_crop(result_of(&direct), 1, 1, 29, 29), values_constant(image_shape(29, 29, IMDFT_F32), 9));
    struct convolution in_double =
        prepared(image, ones(3, 3),
                 (imdft_convolve_options){.mode = IMDFT_MODE_VALID, .method = IMDFT_METHOD_FFT, .type = IMDFT_F64});
    expect_near(values_crop(result_of(&in_double), 1, 1, 29, 29), values_constant(image_shape(29, 29, IMDFT_F64), 9),
                1e-7);
}

TEST(borders_are_scipys, ON_EVERY_BACKEND) {
    struct values wanted[] = {ROW(26, 40, 30, 20), ROW(29, 41, 50, 56), ROW(30, 41, 50, 51), ROW(33, 42, 45, 42),
                              ROW(37, 44, 35, 34)};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        expect_line(counting(1, 4), counting(1, 5),
                    (imdft_convolve_options){.correlate = 1, .border = (imdft_border)(IMDFT_BORDER_CONSTANT + i)},
                    wanted[i]);
}

TEST(kernels_are_not_limited_to_32_taps, ON_EVERY_BACKEND) {
    struct values got = agreed(ones(64, 64), ones(33, 33), zero_border);
    expect_pixel(got, 0, 0, 289, 1e-9);
    expect_pixel(got, 32, 32, 1089, 1e-9);
    agreed(residues(4, 2000, IMDFT_F32), counting(1, 1501), zero_border);
}

TEST(a_hundred_calls_plan_and_allocate_once, ON_EVERY_BACKEND) {
    struct convolution convolution = prepared(residues(256, 256, IMDFT_F32), counting(15, 15), zero_border);
    for (int round = 0; round < 2; round++) {
        imdft_convolver *convolver = round ? test_new_convolver(test_ctx(), convolution.kernel, &zero_border) : NULL;
        FOR_EACH_ALGORITHM(test_ctx()) {
            imdft_status status = IMDFT_OK;
            guarded_reset(convolution.dst);
            for (int call = 0; call < (algorithm_round == 0 ? 100 : 3) && status == IMDFT_OK; call++) {
                if (call == 1)
                    watch_start(FAIL_NONE);
                status = convolver ? imdft_convolver_apply(convolver, convolution.src, convolution.dst)
                                   : imdft_convolve(test_ctx(), convolution.src, convolution.kernel, convolution.dst,
                                                    &zero_border);
            }
            struct watched seen = watch_stop();
            if (algorithm_accepted(status)) {
                expect_nothing_watched(seen);
                convolution_expect(&convolution, guarded_result(convolution.dst));
            }
        }
    }
}

TEST(a_thin_image_is_not_padded_to_a_square, ON_EVERY_BACKEND) {
    struct convolution convolution =
        prepared(residues(1025, 33, IMDFT_F32), counting(9, 9),
                 (imdft_convolve_options){.mode = IMDFT_MODE_FULL, .method = IMDFT_METHOD_FFT});
    REQUIRE_OK(imdft_ctx_set_threads(test_ctx(), 2));
    struct values got = result_of(&convolution);
    expect_shape(got.shape, image_shape(1033, 41, IMDFT_F32));
    convolution_expect(&convolution, got);
    EXPECT(store_bytes_held(test_ctx()) < sizeof(float) * 2048 * 2048 / 8, "%zu bytes are held",
           store_bytes_held(test_ctx()));
}
