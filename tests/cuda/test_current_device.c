/* The caller's current CUDA device is restored after each call. */
#include "robustness/operations.h"
#include "support/wrap.h"

/* So that one GPU is enough, the test can make a device current that exists only in these two functions. */
enum { PRETENDED = 77 };
static bool is_pretending, pretended_is_current;
static int switches;

WRAP(cudaError_t, cudaGetDevice, int *device) {
    cudaError_t error = real_cudaGetDevice(device);
    if (pretended_is_current)
        *device = PRETENDED;
    return error;
}

WRAP(cudaError_t, cudaSetDevice, int device) {
    if (!is_pretending)
        return real_cudaSetDevice(device);
    switches++;
    pretended_is_current = device == PRETENDED;
    return pretended_is_current ? cudaSuccess : real_cudaSetDevice(device);
}

static void stop_pretending(void *unused) {
    (void)unused;
    is_pretending = pretended_is_current = false;
}

static void expect_current(int wanted, const char *after) {
    int current = -1;
    REQUIRE_CUDA(cudaGetDevice(&current));
    EXPECT(current == wanted, "device %d is current after %s", current, after);
}

static void run_everything(const char *device, int callers_device) {
    imdft_ctx *ctx = NULL;
    REQUIRE_OK(imdft_ctx_create(device, &ctx));
    expect_current(callers_device, "ctx_create");
    for (int i = 0; i < OPERATION_COUNT; i++) {
        struct operands operands = operands_prepare(&operations[i], image_shape(12, 15, 0), ON_HOST);
        imdft_mat there = {0}, dst = {0};
        EXPECT_OK(imdft_upload(ctx, operands.a, &there));
        operands.a = &there;
        if (EXPECT_OK(operands_run(ctx, &operands, &dst)) && EXPECT_OK(imdft_download(ctx, &dst, &dst)))
            operands_expect(&operands, mat_values(&dst));
        expect_current(callers_device, operations[i].name);
        imdft_mat_release(&there);
        imdft_mat_release(&dst);
        expect_current(callers_device, "mat_release");
    }
    EXPECT_REFUSED(imdft_dft(ctx, NULL, NULL, NULL), NULL);
    EXPECT_OK(imdft_ctx_set_stream(ctx, NULL));
    EXPECT_OK(imdft_ctx_set_memory_limit(ctx, 1 << 20));
    EXPECT_OK(imdft_ctx_trim(ctx));
    EXPECT_OK(imdft_ctx_sync(ctx));
    imdft_ctx_destroy(ctx);
    expect_current(callers_device, "a refusal, the settings and ctx_destroy");
}

TEST(with_a_pretended_second_gpu, ON_CUDA) {
    test_defer(stop_pretending, NULL);
    is_pretending = pretended_is_current = true;
    run_everything("cuda:0", PRETENDED);
    EXPECT(switches >= 2 * OPERATION_COUNT, "the context's device was made current only %d times", switches / 2);
}

TEST(with_a_real_second_gpu, ON_CUDA) {
    int count = 0;
    REQUIRE_CUDA(cudaGetDeviceCount(&count));
    if (count < 2)
        SKIP("it needs two GPUs");
    run_everything("cuda:1", 0);
    run_everything("cuda:0", 0);
}
