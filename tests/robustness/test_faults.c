/* Each allocation that the library makes fails in turn. */
#include "robustness/operations.h"

/* On a fresh context, so that every cache has to be filled. False once `failing` is past the last allocation. */
static bool try_with_failure(const struct operands *operands, int algorithm_round, size_t limit, int failing) {
    imdft_ctx *ctx = NULL;
    imdft_mat dst = {0};
    watch_start(failing);
    imdft_status status = imdft_ctx_create(test_backend(), &ctx);
    if (status == IMDFT_OK && algorithm_select(ctx, algorithm_round)) {
        EXPECT_OK(imdft_ctx_set_memory_limit(ctx, limit));
        status = operands_run(ctx, operands, &dst);
    }
    bool failed_one = watch_so_far().failed_one;
    if (failed_one) {
        EXPECT_STATUS(status, IMDFT_ERROR_MEMORY, "memory");
        imdft_mat_release(&dst);
        status = ctx ? operands_run(ctx, operands, &dst) : status;
    }
    if (ctx && algorithm_accepted(status))
        operands_expect(operands, mat_values(&dst));
    imdft_mat_release(&dst);
    imdft_ctx_destroy(ctx);
    int leaked = watch_stop().live;
    EXPECT(leaked == 0, "%d blocks or plans leaked", leaked);
    return failed_one;
}

static void fail_each_allocation(const struct operands *operands, int algorithm_round, size_t limit) {
    int failing = 0;
    for (bool more = true; more; failing++) {
        int mark = test_mark();
        test_case("%s on device %d, allocation %d fails", operands->operation->name, operands->a->device, failing);
        more = try_with_failure(operands, algorithm_round, limit, failing);
        test_unwind(mark);
    }
    EXPECT(failing > 2, "only %d allocations were seen", failing - 1);
}

TEST_EACH_OPERATION(every_operation, ON_EVERY_BACKEND, 0) {
    struct operands operands = operands_prepare(operation, image_shape(12, 15, 0), PLACE_ODD);
    fail_each_allocation(&operands, 0, 0);
}

TEST_EACH_OPERATION(every_operation_on_host_matrices, ON_CUDA | LONG, 0) {
    struct operands operands = operands_prepare(operation, stack_shape(2, 12, 15, 2, 0), PLACE_ODD | ON_HOST);
    fail_each_allocation(&operands, 0, 0);
}

TEST_TABLE(every_convolution_algorithm, ON_EVERY_BACKEND, 2) {
    struct operands operands =
        operands_prepare(operation_named(_i ? "convolver" : "convolve"), image_shape(60, 70, 0), PLACE_ODD);
    for (int round = 1; algorithm_select(test_ctx(), round); round++)
        fail_each_allocation(&operands, round, 0);
}

/* Large enough for threads on the CPU; from the host, and so in bands, on the GPU. */
TEST(a_large_convolution_under_a_limit, ON_EVERY_BACKEND) {
    struct operands operands = operands_prepare(operation_named("convolver"), image_shape(700, 600, 0), ON_HOST);
    fail_each_allocation(&operands, 0, 1 << 21);
}

/* Bluestein's tables on the CPU; the library's own kernels on the GPU. */
TEST(a_large_transform, ON_EVERY_BACKEND) {
    struct shape size = image_shape(by_backend(211, 720), by_backend(509, 1280), 0);
    struct operands operands = operands_prepare(operation_named("dft"), size, PLACE_PITCHED);
    fail_each_allocation(&operands, 0, 0);
}

TEST(a_failed_create_keeps_the_old_matrix, ON_EVERY_BACKEND) {
    struct values values = values_random(image_shape(3, 4, IMDFT_F32), 1);
    imdft_mat *mat = owned_input(values);
    for (int failing = 0; failing < 2; failing++) {
        watch_start(failing);
        EXPECT_STATUS(imdft_mat_create(test_ctx(), mat, 5, 6, IMDFT_F32, 1), IMDFT_ERROR_MEMORY, "memory");
        EXPECT(watch_stop().live == 0, "something leaked");
        expect_equal(mat_values(mat), values);
    }
}
