/* Living with the GPU that is there: its shared memory and its errors. */
#include "convolution/convolution_case.h"
#include "testing.h"
#include "transforms/transform_case.h"

/* A block's most on sm_75, and on sm_86 and sm_89; and what every card gives without being asked. */
static const int shared_memory_limits[] = {64 << 10, 99 << 10, 48 << 10};

TEST_TABLE(convolution_with_less_shared_memory, ON_CUDA, COUNT_OF(shared_memory_limits) * 4) {
    static const int sizes[] = {7, 31, 63, 200};
    cuda_limit_shared_memory(test_ctx(), shared_memory_limits[_i / 4]);
    check_convolution(vary_convolution(plain_convolution(300, 2100, sizes[_i % 4], sizes[_i % 4]), _i));
}

TEST_TABLE(transforms_with_less_shared_memory, ON_CUDA, COUNT_OF(shared_memory_limits)) {
    cuda_limit_shared_memory(test_ctx(), shared_memory_limits[_i]);
    check_transform((struct transform_case){.call = CALL_DFT, .shape = image_shape(1080, 1920, IMDFT_F32)});
    check_transform((struct transform_case){.call = CALL_IDFT_REAL, .shape = image_shape(1080, 1920, IMDFT_F32)});
}

static int algorithms_that_accept(const struct convolution *convolution) {
    int count = 0;
    FOR_EACH_ALGORITHM(test_ctx())
        count += algorithm_accepted(convolution_run(test_ctx(), convolution));
    return count;
}

TEST(an_algorithm_that_does_not_fit_declines, ON_CUDA) {
    struct convolution convolution = convolution_prepare(plain_convolution(600, 2100, 63, 63));
    int with_all = algorithms_that_accept(&convolution);
    cuda_limit_shared_memory(test_ctx(), 16 << 10);
    int with_less = algorithms_that_accept(&convolution);
    EXPECT(with_less < with_all, "%d accept with less shared memory, and %d with all", with_less, with_all);
    convolution_check_every_algorithm(test_ctx(), &convolution);
}

TEST(running_out_of_gpu_memory_leaves_the_context_usable, ON_CUDA) {
    EXPECT_STATUS(imdft_mat_create(test_ctx(), test_empty_mat(), 1 << 22, 1 << 22, IMDFT_F32, 1), IMDFT_ERROR_MEMORY,
                  "memory");
    check_convolution(plain_convolution(50, 60, 5, 5));
}

TEST(the_callers_own_handled_error_is_not_blamed_on_a_launch, ON_CUDA) {
    struct convolution convolution = convolution_prepare(plain_convolution(50, 60, 5, 5));
    FOR_EACH_ALGORITHM(test_ctx()) {
        void *block = NULL;
        REQUIRE(cudaMalloc(&block, (size_t)1 << 50) == cudaErrorMemoryAllocation, "a petabyte was granted");
        if (algorithm_accepted(convolution_run(test_ctx(), &convolution)))
            convolution_expect(&convolution, guarded_result(convolution.dst));
    }
    cudaGetLastError();
}

TEST(managed_memory_counts_as_the_gpus, ON_CUDA) {
    struct convolution convolution = convolution_prepare(plain_convolution(50, 60, 5, 5));
    void *block = NULL;
    REQUIRE_CUDA(cudaMallocManaged(&block, sizeof(float) * 50 * 60, cudaMemAttachGlobal));
    test_defer(free_on_gpu, block);
    imdft_mat *managed = test_empty_mat();
    REQUIRE_OK(imdft_mat_wrap(managed, block, 50, 60, IMDFT_F32, 1, 0));
    ck_assert_int_eq(managed->device, IMDFT_CUDA(0));
    REQUIRE_OK(imdft_convolve(test_ctx(), convolution.src, convolution.kernel, managed, NULL));
    convolution_expect(&convolution, mat_values(managed));
}

TEST(a_cpu_context_refuses_gpu_matrices, ON_CUDA) {
    imdft_mat *mat = guarded_output(image_shape(4, 4, IMDFT_F32), PLACE_DENSE), *dst = test_empty_mat();
    imdft_ctx *cpu = NULL;
    REQUIRE_OK(imdft_ctx_create("cpu", &cpu));
    EXPECT_REFUSED(imdft_dft(cpu, mat, dst, NULL), "cuda:0");
    imdft_ctx_destroy(cpu);
}
