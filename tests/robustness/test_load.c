/* Many threads, many calls, and work that is still queued. */
#include "convolution/convolution_case.h"
#include "core/store.h"
#include <math.h>
#include <sys/resource.h>

enum { THREADS = 8, SIDE = 128 };

struct worker {
    imdft_ctx *ctx;
    imdft_mat *ones, *kernel, *blurred, *spectrum;
};

static void *convolve_many_times(void *argument) {
    const struct worker *worker = argument;
    for (int call = 0; call < 200; call++) {
        imdft_convolve_options options = {.mode = IMDFT_MODE_VALID, .method = (imdft_method)(call % 3)};
        if (!EXPECT_OK(imdft_convolve(worker->ctx, worker->ones, worker->kernel, worker->blurred, &options)) ||
            !EXPECT_OK(imdft_dft(worker->ctx, worker->blurred, worker->spectrum, NULL)))
            break;
        if (call % 20 == 0) {
            struct values wanted = values_constant(shape_of(worker->blurred), 25 * mat_values(worker->kernel).data[0]);
            expect_near(mat_values(worker->blurred), wanted, accuracy_of(IMDFT_F32) * wanted.data[0]);
            test_unwind(0);
        }
    }
    return NULL;
}

TEST(eight_threads_with_a_context_and_a_stream_each, ON_EVERY_BACKEND) {
    struct worker workers[THREADS];
    imdft_mat *ones = guarded_input(values_constant(image_shape(SIDE, SIDE, IMDFT_F32), 1), PLACE_PITCHED);
    for (int i = 0; i < THREADS; i++) {
        void *stream = device_new_stream();
        imdft_mat *kernel = guarded_input(values_constant(image_shape(5, 5, IMDFT_F32), i + 1), i % 2 ? ON_HOST : 0);
        workers[i] = (struct worker){test_new_ctx(), ones, kernel, test_empty_mat(), test_empty_mat()};
        REQUIRE_OK(imdft_ctx_set_stream(workers[i].ctx, stream));
    }
    run_in_threads(THREADS, convolve_many_times, workers, sizeof *workers);
    for (int i = 0; i < THREADS; i++) {
        struct values wanted = values_zero(shape_of(workers[i].spectrum));
        wanted.data[0] = 25.0 * (i + 1) * (SIDE - 4) * (SIDE - 4);
        expect_relative_l2(mat_values(workers[i].spectrum), wanted, accuracy_of(IMDFT_F32));
    }
}

/* Each call reads what the one before wrote, on another stream, and shares its scratch. */
TEST(the_stream_may_change_between_calls, ON_CUDA) {
    enum { CALLS = 40 };
    void *streams[] = {device_new_stream(), device_new_stream(), NULL};
    imdft_ctx *ctx = test_new_ctx();
    struct values image = values_random(image_shape(1024, 1024, IMDFT_F32), 1),
                  step = values_zero(image_shape(1, 3, IMDFT_F32));
    step.data[2] = 1;
    imdft_mat *mat = guarded_input(image, PLACE_PITCHED), *kernel = guarded_input(step, ON_HOST);
    imdft_convolve_options options = {.border = IMDFT_BORDER_WRAP, .method = IMDFT_METHOD_DIRECT};
    for (int call = 0; call < CALLS; call++) {
        REQUIRE_OK(imdft_ctx_set_stream(ctx, streams[call % 3]));
        REQUIRE_OK(imdft_convolve(ctx, mat, kernel, mat, &options));
    }
    REQUIRE_OK(imdft_ctx_sync(ctx));
    struct values wrapped = reference_pad(image, (int[]){0, 0, CALLS, 0}, IMDFT_BORDER_WRAP, 0);
    expect_equal(guarded_result(mat), values_crop(wrapped, 0, 0, image.shape.rows, image.shape.cols));
}

/* Many calls queued behind slow work, from one pinned buffer that keeps changing. */
TEST(a_host_kernel_is_read_before_the_call_returns, ON_CUDA) {
    enum { CALLS = 100 };
    void *stream = device_new_stream();
    imdft_ctx *ctx = test_new_ctx();
    REQUIRE_OK(imdft_ctx_set_stream(ctx, stream));
    imdft_mat *slow = guarded_input(values_zero(image_shape(500, 500, IMDFT_F32)), PLACE_DENSE);
    imdft_mat *one = guarded_input(values_constant(image_shape(1, 1, IMDFT_F32), 1), PLACE_DENSE);
    imdft_mat *results = guarded_output(image_shape(1, CALLS, IMDFT_F32), PLACE_DENSE), *result = test_empty_mat();
    imdft_mat *kernel = test_empty_mat();
    struct values wanted = values_zero(shape_of(results));
    REQUIRE_OK(imdft_mat_create_pinned(ctx, kernel, 1, 1, IMDFT_F32, 1));
    imdft_convolve_options direct = {.method = IMDFT_METHOD_DIRECT};
    REQUIRE_OK(imdft_convolve(ctx, slow, slow, test_empty_mat(), &direct));
    for (int call = 0; call < CALLS; call++) {
        wanted.data[call] = *(float *)kernel->data = (float)call;
        REQUIRE_OK(imdft_mat_roi(results, result, 0, call, 1, 1));
        REQUIRE_OK(imdft_convolve(ctx, one, kernel, result, &direct));
    }
    expect_equal(guarded_result(results), wanted);
}

TEST(everything_may_be_released_with_work_queued, ON_EVERY_BACKEND) {
    struct convolution convolution = convolution_prepare(plain_convolution(600, 700, 41, 41));
    void *stream = device_new_stream();
    imdft_mat *src = owned_input(convolution.src_values), *kernel = owned_input(convolution.kernel_values);
    imdft_ctx *ctx = NULL;
    imdft_convolver *convolver = NULL;
    REQUIRE_OK(imdft_ctx_create(test_backend(), &ctx));
    EXPECT_OK(imdft_ctx_set_stream(ctx, stream));
    EXPECT_OK(imdft_convolver_create(ctx, kernel, NULL, &convolver));
    imdft_mat_release(kernel);
    for (int call = 0; call < by_backend(1, 50); call++)
        EXPECT_OK(imdft_convolver_apply(convolver, src, convolution.dst));
    imdft_mat_release(src);
    imdft_convolver_destroy(convolver);
    imdft_ctx_destroy(ctx);
    owned_input(values_constant(convolution.given.src, NAN)); /* may be given the same memory */
    convolution_expect(&convolution, guarded_result(convolution.dst));
}

struct usage {
    int blocks;
    long peak_host_mib, free_device_mib;
};

/* Calls on `shapes` views in turn, `repeats` times each, and what is in use after them. */
static struct usage run_shapes(const imdft_mat *image, const imdft_mat *kernel, int shapes, int repeats, size_t limit) {
    imdft_mat view = {0}, blurred = {0}, spectrum = {0};
    for (int shape = 0; shape < shapes; shape++) {
        REQUIRE_OK(imdft_mat_roi(image, &view, 0, 0, 8 + shape % 40, 8 + shape / 40));
        for (int call = 0; call < repeats; call += 2) {
            REQUIRE_OK(imdft_convolve(test_ctx(), &view, kernel, &blurred,
                                      &(imdft_convolve_options){.method = IMDFT_METHOD_FFT}));
            REQUIRE_OK(imdft_dft(test_ctx(), &blurred, &spectrum, NULL));
        }
        REQUIRE(store_bytes_held(test_ctx()) <= limit, "%zu bytes are held", store_bytes_held(test_ctx()));
        int mark = test_mark();
        double sum = mat_values(&spectrum).data[0], wanted = 9.0 * view.rows * view.cols;
        EXPECT(fabs(sum - wanted) <= accuracy_of(IMDFT_F32) * wanted, "the sum of %dx%d is %g", view.rows, view.cols,
               sum);
        test_unwind(mark);
    }
    imdft_mat_release(&blurred);
    imdft_mat_release(&spectrum);
    struct rusage process;
    getrusage(RUSAGE_SELF, &process);
    return (struct usage){watch_so_far().live, process.ru_maxrss >> 10, (long)(device_free_bytes() >> 20)};
}

/* The first round fills every cache; the second must add nothing. */
static void check_memory_levels_off(int shapes, int repeats) {
    enum { LIMIT = 4 << 20 };
    imdft_mat *image = guarded_input(values_constant(image_shape(48, 58, IMDFT_F32), 1), PLACE_PITCHED);
    imdft_mat *kernel = guarded_input(values_constant(image_shape(3, 3, IMDFT_F32), 1), PLACE_DENSE);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), LIMIT));
    watch_start(FAIL_NONE);
    struct usage first = run_shapes(image, kernel, shapes, repeats, LIMIT);
    struct usage last = run_shapes(image, kernel, shapes, repeats, LIMIT);
    EXPECT(last.blocks <= first.blocks && last.blocks < 1000, "%d blocks and plans became %d", first.blocks,
           last.blocks);
    /* Only a note: other processes share the GPU, and sanitizers hold on to freed memory. */
    test_note("%d calls; after each round: %d and %d blocks and plans, %ld and %ld MiB at most on the host, %ld and "
              "%ld MiB free on the GPU",
              2 * shapes * repeats, first.blocks, last.blocks, first.peak_host_mib, last.peak_host_mib,
              first.free_device_mib, last.free_device_mib);
}

TEST(memory_levels_off, ON_EVERY_BACKEND) {
    check_memory_levels_off(by_backend(600, 140), 2);
}

TEST(memory_levels_off_over_100000_calls, ON_EVERY_BACKEND | LONG) {
    check_memory_levels_off(2000, 26);
}
