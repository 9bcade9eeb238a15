/* Contexts: choosing a device, settings, and what they hold between calls. */
#include "core/store.h"
#include "support/support.h"

TEST(a_context_names_its_device, ON_EVERY_BACKEND) {
    ck_assert_int_eq(imdft_ctx_device(test_ctx()), test_device());
    ck_assert_str_ne(imdft_ctx_device_name(test_ctx()), "");
    ck_assert_ptr_nonnull(imdft_ctx_last_algorithm(test_ctx()));
    imdft_mat *image = guarded_input(values_random(image_shape(9, 9, IMDFT_F32), 1), PLACE_DENSE);
    REQUIRE_OK(imdft_convolve(test_ctx(), image, image, test_empty_mat(), NULL));
    ck_assert_str_ne(imdft_ctx_last_algorithm(test_ctx()), "");
}

static int device_chosen_by(const char *name) {
    imdft_ctx *ctx = NULL;
    imdft_status status = imdft_ctx_create(name, &ctx);
    EXPECT(status == IMDFT_OK || (status == IMDFT_ERROR_NO_DEVICE && !ctx && imdft_last_error()[0]), "\"%s\" gave %d",
           name ? name : "NULL", status);
    int device = ctx ? imdft_ctx_device(ctx) : -1;
    imdft_ctx_destroy(ctx);
    return device;
}

TEST(auto_falls_back_and_cuda_does_not, ON_CPU) {
    int gpu = device_chosen_by("cuda"), automatic = gpu < 0 ? IMDFT_HOST : IMDFT_CUDA(0);
    ck_assert(gpu < 0 || gpu == IMDFT_CUDA(0));
    ck_assert_int_eq(device_chosen_by("cuda:0"), gpu);
    ck_assert_int_eq(device_chosen_by("auto"), automatic);
    ck_assert_int_eq(device_chosen_by(NULL), automatic);
    ck_assert_int_eq(device_chosen_by("cuda:999"), -1);
}

TEST(unknown_devices_are_refused, ON_CPU) {
    static const char *const names[] = {
        "gpu", "", "cuda:", "cuda:x", "cuda:-1", "cuda:0x", "cuda0", "cpu:0", "cuda:99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        imdft_ctx *ctx = NULL;
        EXPECT_REFUSED(imdft_ctx_create(names[i], &ctx), names[i]);
        EXPECT(!ctx, "\"%s\" made a context", names[i]);
    }
}

TEST(wrong_settings_are_refused, ON_CPU) {
    int not_a_stream = 0;
    EXPECT_REFUSED(imdft_ctx_create("cpu", NULL), NULL);
    EXPECT_REFUSED(imdft_ctx_set_threads(test_ctx(), -1), "-1");
    EXPECT_REFUSED(imdft_ctx_set_stream(test_ctx(), &not_a_stream), "stream");
    EXPECT_OK(imdft_ctx_set_stream(test_ctx(), NULL));
    EXPECT_REFUSED(imdft_ctx_set_stream(NULL, NULL), NULL);
    EXPECT_REFUSED(imdft_ctx_set_threads(NULL, 1), NULL);
    EXPECT_REFUSED(imdft_ctx_set_memory_limit(NULL, 0), NULL);
    EXPECT_REFUSED(imdft_ctx_set_progress(NULL, NULL, NULL), NULL);
    EXPECT_REFUSED(imdft_ctx_trim(NULL), NULL);
    EXPECT_REFUSED(imdft_ctx_sync(NULL), NULL);
    imdft_ctx_destroy(NULL);
}

/* Padding and a change of type take scratch on every back end. */
static imdft_status use_scratch(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    return imdft_dft(ctx, src, dst, &(imdft_dft_options){.rows = 400, .cols = 500, .layout = IMDFT_LAYOUT_CCS});
}

TEST(trim_and_destroy_free_what_is_held, ON_EVERY_BACKEND) {
    imdft_mat *src = guarded_input(values_random(image_shape(300, 301, IMDFT_U8), 1), PLACE_ODD);
    imdft_mat *dst = guarded_output(image_shape(400, 500, IMDFT_F32), PLACE_ODD);
    imdft_ctx *ctx = NULL;
    watch_start(FAIL_NONE);
    REQUIRE_OK(imdft_ctx_create(test_backend(), &ctx));
    EXPECT_OK(use_scratch(ctx, src, dst));
    int before = watch_so_far().live;
    EXPECT(store_bytes_held(ctx) > 0, "nothing is held");
    EXPECT_OK(imdft_ctx_trim(ctx));
    EXPECT(store_bytes_held(ctx) == 0 && watch_so_far().live < before, "%zu bytes are still held",
           store_bytes_held(ctx));
    EXPECT_OK(use_scratch(ctx, src, dst));
    imdft_ctx_destroy(ctx);
    int left = watch_stop().live;
    EXPECT(left == 0, "%d blocks or plans are left", left);
}

TEST(lowering_the_limit_frees_memory_and_refuses_what_does_not_fit, ON_EVERY_BACKEND) {
    imdft_mat *src = guarded_input(values_random(image_shape(300, 301, IMDFT_U8), 1), PLACE_ODD);
    imdft_mat *first = test_empty_mat(), *second = test_empty_mat();
    REQUIRE_OK(use_scratch(test_ctx(), src, first));
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), 4096));
    EXPECT(store_bytes_held(test_ctx()) <= 4096, "%zu bytes are still held", store_bytes_held(test_ctx()));
    EXPECT_STATUS(use_scratch(test_ctx(), src, second), IMDFT_ERROR_LIMIT, "4096");
    ck_assert_ptr_null(second->data);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), 0));
    REQUIRE_OK(use_scratch(test_ctx(), src, second));
    expect_equal(mat_values(second), mat_values(first));
}

TEST(matrices_outlive_their_context, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = NULL;
    imdft_mat *mat = test_empty_mat(), *pinned = test_empty_mat();
    REQUIRE_OK(imdft_ctx_create(test_backend(), &ctx));
    EXPECT_OK(imdft_mat_create(ctx, mat, 40, 50, IMDFT_F32, 1));
    EXPECT_OK(imdft_mat_create_pinned(ctx, pinned, 40, 50, IMDFT_F32, 1));
    EXPECT_OK(imdft_fill(ctx, mat, &(double){7}, 1, NULL));
    imdft_ctx_destroy(ctx);
    REQUIRE_OK(imdft_download(test_ctx(), mat, pinned));
    expect_equal(mat_values(pinned), values_constant(shape_of(mat), 7));
}

TEST(cached_plans_are_bounded_in_number_without_a_limit, ON_EVERY_BACKEND) {
    enum { SHAPES = 600 };
    imdft_mat *image = guarded_input(values_zero(image_shape(SHAPES, SHAPES, IMDFT_F32)), PLACE_DENSE);
    imdft_mat *view = test_empty_mat(), *spectrum = test_empty_mat();
    watch_start(FAIL_NONE);
    for (int size = 1; size <= SHAPES; size++) { /* the CPU plans for each length, and cuFFT for each batch too */
        REQUIRE_OK(imdft_mat_roi(image, view, 0, 0, by_backend(1, size), by_backend(size, 64)));
        REQUIRE_OK(imdft_dft(test_ctx(), view, spectrum, &(imdft_dft_options){.axes = IMDFT_AXES_ROWS}));
    }
    int live = watch_stop().live;
    EXPECT(live < SHAPES, "%d blocks and plans are kept after %d shapes", live, SHAPES);
}
