/* The thread pool: when it starts, what it survives, and that results never show it. */
#include "cpu/cpu.h"
#include "support/support.h"
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum work { DIRECT_SUM, TILES, ODD_TRANSFORM, LONG_TRANSFORM, WORK_COUNT };

static struct values run_work(enum work work, int threads) {
    struct shape shape = work == LONG_TRANSFORM ? image_shape(1, 300000, IMDFT_F32) : image_shape(701, 903, IMDFT_F32);
    imdft_mat *src = guarded_input(values_random(shape, 1), PLACE_DENSE);
    imdft_mat *kernel = guarded_input(values_random(image_shape(13, 11, IMDFT_F32), 2), PLACE_DENSE);
    imdft_mat *dst = test_empty_mat();
    imdft_convolve_options options = {.method = work == TILES ? IMDFT_METHOD_FFT : IMDFT_METHOD_DIRECT};
    REQUIRE_OK(imdft_ctx_set_threads(test_ctx(), threads));
    REQUIRE_OK(work <= TILES ? imdft_convolve(test_ctx(), src, kernel, dst, &options)
                             : imdft_dft(test_ctx(), src, dst, NULL));
    return mat_values(dst);
}

static int helpers_started(void) {
    return cpu_state_of(test_ctx())->pool.helper_count;
}

TEST_TABLE(results_do_not_depend_on_the_count, ON_CPU, WORK_COUNT) {
    struct values alone = run_work(_i, 1);
    ck_assert_int_eq(helpers_started(), 0);
    expect_equal(run_work(_i, 2), alone);
    ck_assert_int_eq(helpers_started(), 1);
    expect_equal(run_work(_i, 7), alone);
    expect_equal(run_work(_i, 3), alone);
}

TEST(small_calls_start_none, ON_CPU) {
    imdft_mat *image = guarded_input(values_random(image_shape(32, 32, IMDFT_F32), 1), PLACE_DENSE);
    imdft_mat *kernel = guarded_input(values_random(image_shape(15, 15, IMDFT_F32), 2), PLACE_DENSE);
    REQUIRE_OK(imdft_ctx_set_threads(test_ctx(), 8));
    REQUIRE_OK(imdft_dft(test_ctx(), image, test_empty_mat(), NULL));
    REQUIRE_OK(imdft_convolve(test_ctx(), image, kernel, test_empty_mat(), NULL));
    REQUIRE_OK(imdft_convert(test_ctx(), image, test_empty_mat(), IMDFT_U8, 1, 0));
    ck_assert_int_eq(helpers_started(), 0);
}

TEST(work_goes_on_when_none_can_start, ON_CPU) {
    pthread_attr_t usual;
    pthread_attr_t impossible;
    ck_assert_int_eq(pthread_getattr_default_np(&usual), 0);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, (size_t)1 << 60);
    ck_assert_int_eq(pthread_setattr_default_np(&impossible), 0);
    struct values without = run_work(TILES, 4);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
    ck_assert_int_eq(helpers_started(), 0);
    expect_equal(run_work(TILES, 4), without);
    ck_assert_int_eq(helpers_started(), 3);
}

TEST(a_forked_child_starts_its_own, ON_CPU) {
    struct values parents = run_work(TILES, 4);
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        bool agrees = relative_l2_error(run_work(TILES, 2), parents) == 0 && helpers_started() == 1;
        imdft_ctx_destroy(test_ctx());
        _exit(agrees ? 0 : 1);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    expect_equal(run_work(TILES, 4), parents);
}

static size_t held_after_convolving(int rows, int cols, int kernel_side) {
    imdft_ctx *ctx = test_new_ctx();
    imdft_mat *image = test_empty_mat();
    imdft_mat *kernel = guarded_input(values_random(image_shape(kernel_side, kernel_side, IMDFT_F32), 2), PLACE_DENSE);
    REQUIRE_OK(imdft_ctx_set_threads(ctx, 2));
    REQUIRE_OK(imdft_mat_create(ctx, image, rows, cols, IMDFT_U8, 1));
    memset(image->data, 1, image->step * rows);
    REQUIRE_OK(imdft_convolve(ctx, image, kernel, test_empty_mat(), &(imdft_convolve_options){.type = IMDFT_U8}));
    return store_bytes_held(ctx);
}

TEST(convolution_scratch_does_not_follow_the_image, ON_CPU) {
    ck_assert_uint_lt(held_after_convolving(4000, 5000, 3), 1 << 20);
    ck_assert_uint_lt(held_after_convolving(4000, 5000, 31), 4 << 20);
}
