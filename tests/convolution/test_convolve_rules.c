/* What convolution promises beyond its values: separate signals, overlap, the convolver's state, and refusals. */
#include "convolution/convolution_case.h"
#include <math.h>

static bool same_signal(struct position a, struct position b) {
    return a.plane == b.plane && a.channel == b.channel;
}

static void fill_signal(struct values values, struct position signal, double value) {
    FOR_EACH_POSITION(at, values.shape)
        if (same_signal(at, signal))
            *values_at(values, at) = value;
}

TEST_TABLE(nothing_crosses_between_planes_or_channels, ON_EVERY_BACKEND, 3 * 3) {
    static const struct shape shapes[] = {
        {3, 20, 21, 1, IMDFT_F32}, {1, 90, 133, 3, IMDFT_F32}, {3, 70, 45, 2, IMDFT_F64}};
    static const double poisons[] = {NAN, INFINITY, 1e30};
    static const int sizes[] = {3, 17, 66};
    struct convolution_case given = plain_convolution(0, 0, sizes[_i / 3], sizes[_i / 3]);
    given.src = shapes[_i % 3];
    struct convolution convolution = convolution_prepare(given);
    struct position poisoned = {.plane = given.src.planes / 2, .channel = given.src.channels / 2};
    fill_signal(convolution.src_values, poisoned, poisons[(_i + _i / 3) % 3]);
    fill_signal(convolution.wanted, poisoned, 0);
    mat_store(convolution.src, convolution.src_values);
    FOR_EACH_ALGORITHM(test_ctx())
        if (algorithm_accepted(convolution_run(test_ctx(), &convolution))) {
            struct values got = guarded_result(convolution.dst);
            fill_signal(got, poisoned, 0);
            convolution_expect(&convolution, got);
        }
}

TEST(a_nan_kernel_spoils_only_its_own_plane_of_a_bank, ON_EVERY_BACKEND) {
    struct convolution_case given = plain_convolution(50, 60, 9, 9);
    given.kernel.planes = 3;
    struct convolution convolution = convolution_prepare(given);
    struct position poisoned = {.plane = 1};
    fill_signal(convolution.kernel_values, poisoned, NAN);
    fill_signal(convolution.wanted, poisoned, NAN);
    mat_store(convolution.kernel, convolution.kernel_values);
    FOR_EACH_ALGORITHM(test_ctx())
        if (algorithm_accepted(convolution_run(test_ctx(), &convolution)))
            expect_near(guarded_result(convolution.dst), convolution.wanted, convolution.tolerance);
}

TEST(the_direct_method_confines_a_nan_to_the_kernels_rectangle, ON_EVERY_BACKEND) {
    static const int sizes[][2] = {{1, 1}, {2, 2}, {3, 3}, {4, 6}, {5, 1}, {7, 8}, {3, 35}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct convolution_case given = {.options = {.method = IMDFT_METHOD_DIRECT, .correlate = (int)i % 2}};
        struct values src = values_random(image_shape(40, 150, IMDFT_F32), 1);
        *values_pixel(src, 20, 64) = *values_pixel(src, 0, 149) = NAN;
        struct values kernel = values_random(image_shape(sizes[i][0], sizes[i][1], IMDFT_F32), 2);
        struct convolution convolution = convolution_prepare_values(given, src, kernel);
        FOR_EACH_ALGORITHM(test_ctx())
            if ((algorithm_round == 0 || algorithm_is_direct(test_ctx())) &&
                algorithm_accepted(convolution_run(test_ctx(), &convolution)))
                expect_near(guarded_result(convolution.dst), convolution.wanted, convolution.tolerance);
    }
}

TEST_TABLE(dst_may_be_the_source, ON_EVERY_BACKEND, 2) {
    struct convolution_case given = vary_convolution(plain_convolution(300, 333, 5 + 40 * _i, 9), _i + 1);
    struct convolution convolution = convolution_prepare(given);
    FOR_EACH_ALGORITHM(test_ctx()) {
        guarded_reset(convolution.src);
        if (algorithm_accepted(
                imdft_convolve(test_ctx(), convolution.src, convolution.kernel, convolution.src, &given.options)))
            convolution_expect(&convolution, guarded_result(convolution.src));
    }
}

TEST(dst_may_be_the_kernel, ON_EVERY_BACKEND) {
    struct convolution convolution = convolution_prepare(plain_convolution(20, 33, 20, 33));
    FOR_EACH_ALGORITHM(test_ctx()) {
        guarded_reset(convolution.kernel);
        if (algorithm_accepted(
                imdft_convolve(test_ctx(), convolution.src, convolution.kernel, convolution.kernel, NULL)))
            convolution_expect(&convolution, guarded_result(convolution.kernel));
    }
}

TEST(a_source_that_is_dst_is_replaced_by_a_result_of_another_shape, ON_EVERY_BACKEND) {
    struct convolution_case given = plain_convolution(30, 41, 4, 5);
    given.src.type = IMDFT_U8;
    given.options.mode = IMDFT_MODE_FULL;
    struct convolution convolution = convolution_prepare(given);
    imdft_mat *image = owned_input(convolution.src_values);
    REQUIRE_OK(imdft_convolve(test_ctx(), image, convolution.kernel, image, &given.options));
    convolution_expect(&convolution, mat_values(image));
}

TEST(a_one_shot_call_sees_a_changed_kernel, ON_EVERY_BACKEND) {
    struct convolution first = convolution_prepare(plain_convolution(80, 90, 9, 9));
    struct convolution second =
        convolution_prepare_values(first.given, first.src_values, values_random(first.given.kernel, 77));
    FOR_EACH_ALGORITHM(test_ctx()) {
        guarded_reset(first.kernel);
        if (!algorithm_accepted(convolution_run(test_ctx(), &first)))
            continue;
        mat_store(first.kernel, second.kernel_values);
        if (EXPECT_OK(convolution_run(test_ctx(), &first)))
            convolution_expect(&second, guarded_result(first.dst));
    }
}

TEST_TABLE(a_convolver_keeps_its_kernel_across_sizes_and_types, ON_EVERY_BACKEND, 2) {
    static const struct shape shapes[] = {
        {1, 140, 160, 1, IMDFT_F32}, {1, 20, 30, 3, IMDFT_U8}, {2, 60, 40, 1, IMDFT_F64}, {1, 160, 300, 1, IMDFT_F32}};
    struct values kernel = values_random(image_shape(5 + 30 * _i, 8, IMDFT_F64), 1);
    struct convolution cases[COUNT_OF(shapes)];
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        cases[i] = convolution_prepare_values((struct convolution_case){0}, values_random(shapes[i], i), kernel);
    imdft_mat *given = guarded_input(kernel, _i ? PLACE_ODD | ON_HOST : PLACE_ODD);
    imdft_convolver *convolver = test_new_convolver(test_ctx(), given, NULL);
    mat_store(given, values_constant(kernel.shape, NAN));
    FOR_EACH_ALGORITHM(test_ctx())
        for (size_t i = 0; i <= COUNT_OF(cases); i++) {
            const struct convolution *next = &cases[i % COUNT_OF(cases)];
            test_case("image %zu", i);
            guarded_reset(next->dst);
            if (algorithm_accepted(imdft_convolver_apply(convolver, next->src, next->dst)))
                convolution_expect(next, guarded_result(next->dst));
        }
}

TEST(convolvers_on_one_context_keep_apart_and_survive_a_trim, ON_EVERY_BACKEND) {
    struct values src = values_random(image_shape(100, 120, IMDFT_F32), 1);
    struct convolution cases[2];
    imdft_convolver *convolvers[2];
    for (int i = 0; i < 2; i++) {
        cases[i] = convolution_prepare_values((struct convolution_case){0}, src,
                                              values_random(image_shape(21, 21, IMDFT_F32), i + 2));
        convolvers[i] = test_new_convolver(test_ctx(), cases[i].kernel, NULL);
    }
    for (int call = 0; call < 6; call++) {
        const struct convolution *next = &cases[call % 2];
        if (call == 4)
            REQUIRE_OK(imdft_ctx_trim(test_ctx()));
        guarded_reset(next->dst);
        REQUIRE_OK(imdft_convolver_apply(convolvers[call % 2], next->src, next->dst));
        convolution_expect(next, guarded_result(next->dst));
    }
}

TEST(wrong_options_are_refused, ON_EVERY_BACKEND) {
    static const struct {
        imdft_convolve_options options;
        const char *said;
    } wrong[] = {{{.mode = 3}, "mode"},
                 {{.border = 6}, "border"},
                 {{.border = (imdft_border)-1}, "border"},
                 {{.method = 3}, "method"},
                 {{.type = 9}, "9"},
                 {{.type = IMDFT_CF32}, "cf32"},
                 {{.reserved[8] = 1}, "reserved"},
                 {{.origin_row = 2}, "origin"},
                 {{.origin_row = -3}, "-3"},
                 {{.origin_col = 3}, "origin"},
                 {{.origin_col = INT32_MAX}, "origin"},
                 {{.origin_col = INT32_MIN}, "origin"},
                 {{.mode = IMDFT_MODE_FULL, .origin_row = 1}, "origin"},
                 {{.mode = IMDFT_MODE_VALID, .origin_col = -1}, "origin"}};
    struct convolution convolution = convolution_prepare(plain_convolution(8, 9, 4, 5));
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        test_case("options %zu", i);
        imdft_convolver *convolver = NULL;
        EXPECT_REFUSED(
            imdft_convolve(test_ctx(), convolution.src, convolution.kernel, convolution.dst, &wrong[i].options),
            wrong[i].said);
        EXPECT_REFUSED(imdft_convolver_create(test_ctx(), convolution.kernel, &wrong[i].options, &convolver),
                       wrong[i].said);
        EXPECT(!convolver, "a convolver was made");
    }
    expect_unchanged(convolution.dst);
}

TEST(wrong_shapes_and_types_are_refused, ON_EVERY_BACKEND) {
    static const struct {
        struct shape src, kernel;
        const char *said;
    } wrong[] = {{{1, 8, 9, 1, IMDFT_CF32}, {1, 3, 3, 1, IMDFT_F32}, "cf32"},
                 {{1, 8, 9, 1, IMDFT_F32}, {1, 3, 3, 1, IMDFT_CF64}, "cf64"},
                 {{1, 8, 9, 4, IMDFT_F32}, {1, 3, 3, 2, IMDFT_F32}, "2"},
                 {{1, 8, 9, 1, IMDFT_F32}, {1, 3, 3, 5, IMDFT_F32}, "5"},
                 {{2, 8, 9, 1, IMDFT_F32}, {4, 3, 3, 1, IMDFT_F32}, "4"},
                 {{1, 8, 9, 1, IMDFT_F32}, {1, 9, 3, 1, IMDFT_F32}, "9x3"},
                 {{1, 8, 9, 1, IMDFT_F32}, {1, 3, 10, 1, IMDFT_F32}, "3x10"},
                 {{1, 8, 9, 1, IMDFT_F32}, {1, 11, 12, 1, IMDFT_F32}, "8x9"}};
    imdft_convolve_options options = {.mode = IMDFT_MODE_VALID};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        test_case("shapes %zu", i);
        imdft_mat *dst = test_empty_mat();
        EXPECT_REFUSED(imdft_convolve(test_ctx(), guarded_output(wrong[i].src, PLACE_DENSE),
                                      guarded_output(wrong[i].kernel, PLACE_DENSE), dst, &options),
                       wrong[i].said);
        EXPECT(!dst->data, "dst was allocated");
    }
}

TEST(missing_arguments_are_refused, ON_EVERY_BACKEND) {
    struct convolution convolution = convolution_prepare(plain_convolution(8, 9, 3, 3));
    imdft_convolver *convolver = NULL;
    EXPECT_REFUSED(imdft_convolve(test_ctx(), convolution.src, NULL, convolution.dst, NULL), "kernel");
    EXPECT_REFUSED(imdft_convolve(test_ctx(), convolution.src, test_empty_mat(), convolution.dst, NULL), "kernel");
    EXPECT_REFUSED(imdft_convolver_create(NULL, convolution.kernel, NULL, &convolver), NULL);
    EXPECT_REFUSED(imdft_convolver_create(test_ctx(), NULL, NULL, &convolver), "kernel");
    EXPECT_REFUSED(imdft_convolver_create(test_ctx(), convolution.kernel, NULL, NULL), NULL);
    EXPECT_REFUSED(imdft_convolver_apply(NULL, convolution.src, convolution.dst), NULL);
    imdft_convolver_destroy(NULL);
    expect_unchanged(convolution.dst);
}
