/* Each call leaves the thread's current CUDA device as it was, and its context if it had one. */
#include "robustness/operations.h"
#include "testing.h"
#include <cudaTypedefs.h>
#include <dlfcn.h>
#include <string.h>

static void find_in_driver(const char *name, void *function) {
    void *address = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name);
    REQUIRE(address, "the driver has no %s", name);
    memcpy(function, (const void *)&address, sizeof address);
}

static CUcontext current_context(void) {
    PFN_cuCtxGetCurrent_v4000 get_current = NULL;
    CUcontext current = NULL;
    find_in_driver("cuCtxGetCurrent", (void *)&get_current);
    REQUIRE(get_current(&current) == CUDA_SUCCESS, "cannot find the current context");
    return current;
}

static void make_current(void *context) {
    PFN_cuCtxSetCurrent_v4000 set_current = NULL;
    find_in_driver("cuCtxSetCurrent", (void *)&set_current);
    REQUIRE(set_current(context) == CUDA_SUCCESS, "cannot change the current context");
}

static void destroy_context(void *context) {
    PFN_cuCtxDestroy_v4000 destroy = NULL;
    find_in_driver("cuCtxDestroy_v2", (void *)&destroy);
    destroy(context);
}

/* The first GPU's primary context is current now, and again after the test. */
static void use_primary_context(void) {
    REQUIRE_CUDA(cudaSetDevice(0));
    test_defer(make_current, current_context());
}

static void expect_current(CUcontext callers, const char *after) {
    EXPECT(current_context() == callers, "another context is current after %s", after);
}

/* It touches the GPU only through the library, and so changes no context itself. */
static void run_everything(const char *device) {
    CUcontext callers = current_context();
    imdft_ctx *ctx = NULL;
    REQUIRE_OK(imdft_ctx_create(device, &ctx));
    expect_current(callers, "ctx_create");
    for (int i = 0; i < OPERATION_COUNT; i++) {
        struct operands operands = operands_prepare(&operations[i], image_shape(12, 15, 0), ON_HOST);
        imdft_mat there = {0}, wrapped = {0}, dst = {0};
        EXPECT_OK(imdft_upload(ctx, operands.a, &there));
        EXPECT_OK(imdft_mat_wrap(&wrapped, there.data, there.rows, there.cols, there.type, 1, there.step));
        EXPECT(wrapped.device == there.device, "wrapped as device %d", wrapped.device);
        operands.a = &there;
        if (EXPECT_OK(operands_run(ctx, &operands, &dst)) && EXPECT_OK(imdft_download(ctx, &dst, &dst)))
            operands_expect(&operands, mat_values(&dst));
        expect_current(callers, operations[i].name);
        imdft_mat_release(&there);
        imdft_mat_release(&dst);
        expect_current(callers, "mat_release");
    }
    EXPECT_REFUSED(imdft_dft(ctx, NULL, NULL, NULL), NULL);
    EXPECT_OK(imdft_ctx_set_stream(ctx, NULL));
    EXPECT_OK(imdft_ctx_set_memory_limit(ctx, 1 << 20));
    EXPECT_OK(imdft_ctx_trim(ctx));
    EXPECT_OK(imdft_ctx_sync(ctx));
    imdft_ctx_destroy(ctx);
    expect_current(callers, "a refusal, the settings and ctx_destroy");
}

static void stop_pretending(void *unused) {
    (void)unused;
    cuda_pretend_default_device(0);
}

/* Else a program that works on its second GPU would pay for a context on its first. */
TEST(work_on_another_gpu_makes_no_context_on_the_default_one, ON_CUDA) {
    use_primary_context();
    make_current(NULL);
    test_defer(stop_pretending, NULL);
    cuda_pretend_default_device(1);
    run_everything("cuda:0");
}

/* cuFFT fails in a thread without one, and a program may have left all other use of CUDA to imdft. */
TEST(work_on_the_default_gpu_gives_a_thread_its_context, ON_CUDA) {
    use_primary_context();
    CUcontext primary = current_context();
    make_current(NULL);
    test_new_ctx();
    expect_current(primary, "ctx_create");
}

TEST(a_context_of_the_callers_own_stays_current, ON_CUDA) {
    use_primary_context();
    PFN_cuCtxCreate_v3020 create = NULL;
    CUcontext own = NULL;
    find_in_driver("cuCtxCreate_v2", (void *)&create);
    REQUIRE(create(&own, 0, 0) == CUDA_SUCCESS && current_context() == own, "cannot make a context");
    test_defer(destroy_context, own);
    run_everything("cuda:0");
}

TEST(with_a_second_gpu, ON_CUDA) {
    int count = 0;
    REQUIRE_CUDA(cudaGetDeviceCount(&count));
    if (count < 2)
        SKIP("it needs two GPUs");
    use_primary_context();
    run_everything("cuda:1");
    REQUIRE_CUDA(cudaSetDevice(1));
    run_everything("cuda:0");
}
