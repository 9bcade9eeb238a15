/* Prints the errors that docs/accuracy.md quotes, and holds them to the documented bounds. */
#include "convolution/convolution_case.h"
#include "transforms/transform_case.h"

static const struct shape transformed[] = {{1, 512, 512, 1, IMDFT_F32},
                                           {1, 509, 509, 1, IMDFT_F32},
                                           {1, 1080, 1920, 1, IMDFT_F32},
                                           {1, 512, 512, 1, IMDFT_F64},
                                           {1, 509, 509, 1, IMDFT_F64}};

TEST_TABLE(of_transforms, ON_EVERY_BACKEND, COUNT_OF(transformed)) {
    struct transform_data data = transform_prepare((struct transform_case){.shape = transformed[_i]});
    imdft_mat *dst = guarded_output(data.wanted.shape, PLACE_DENSE);
    REQUIRE_OK(transform_call(test_ctx(), &data.given, guarded_input(data.src, PLACE_DENSE), dst));
    struct values got = guarded_result(dst);
    transform_expect(&data, got);
    test_note("%s %s: relative L2 error %.1e", shape_text(data.src.shape).text, imdft_type_name(data.src.shape.type),
              relative_l2_error(got, data.wanted));
}

static const struct {
    int size;
    imdft_type type;
} kernels[] = {{3, IMDFT_F32}, {31, IMDFT_F32}, {255, IMDFT_F32}, {31, IMDFT_F64}};

TEST_TABLE(of_convolution, ON_EVERY_BACKEND, COUNT_OF(kernels)) {
    struct convolution_case given = plain_convolution(512, 512, kernels[_i].size, kernels[_i].size);
    given.src.type = given.kernel.type = kernels[_i].type;
    struct convolution convolution = convolution_prepare(given);
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    struct values got = guarded_result(convolution.dst);
    convolution_expect(&convolution, got);
    test_note("kernel %s %s by %s: relative L2 error %.1e", shape_text(given.kernel).text,
              imdft_type_name(given.src.type), imdft_ctx_last_algorithm(test_ctx()),
              relative_l2_error(got, convolution.wanted));
}

/* A kernel that sums to 0, on 60000 +- 10. Only the bound for each pixel holds in F32. */
TEST_TABLE(of_a_result_that_nearly_cancels, ON_EVERY_BACKEND, 2) {
    struct values kernel = values_constant(image_shape(15, 15, IMDFT_F32), 1);
    *values_pixel(kernel, 7, 7) = 1 - 15 * 15;
    struct convolution_case given = {.options = {.method = IMDFT_METHOD_FFT, .type = _i ? IMDFT_F64 : IMDFT_F32}};
    struct convolution convolution =
        convolution_prepare_values(given, values_uniform(image_shape(512, 512, IMDFT_U16), 1, 59990, 60010), kernel);
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    struct values got = guarded_result(convolution.dst);
    expect_near(got, convolution.wanted, convolution.tolerance);
    test_note("%s: relative L2 error %.1e", imdft_type_name(got.shape.type),
              relative_l2_error(got, convolution.wanted));
}

TEST_TABLE(on_photographs, ON_EVERY_BACKEND, 3) {
    static const char *const names[] = {"astronaut.png", "camera.png", "hubble_deep_field.jpg"};
    NEEDS_CORPUS();
    imdft_mat *photo = test_empty_mat(), *kernel = test_empty_mat();
    REQUIRE_OK(imdft_read(corpus_path("photos", names[_i]), photo, NULL));
    REQUIRE_OK(_i == 1 ? imdft_kernel_gaussian(kernel, 20) : imdft_kernel_disk(kernel, _i ? 3 : 15));
    struct convolution convolution =
        convolution_prepare_values((struct convolution_case){0}, mat_values(photo), mat_values(kernel));
    convolution_check_every_algorithm(test_ctx(), &convolution);
}
