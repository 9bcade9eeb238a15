/* Recording calls in CUDA graphs. */
#include "convolution/convolution_case.h"
#include "robustness/operations.h"

struct recorder {
    imdft_ctx *ctx;
    cudaStream_t stream;
    cudaGraph_t graph;
};

static void finish(void *argument) {
    struct recorder *recorder = argument;
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    if (recorder->graph)
        cudaGraphDestroy(recorder->graph);
    recorder->graph = NULL;
    if (cudaStreamIsCapturing(recorder->stream, &status) != cudaSuccess || status != cudaStreamCaptureStatusNone)
        cudaStreamEndCapture(recorder->stream, &recorder->graph);
}

static struct recorder *new_recorder(void) {
    struct recorder *recorder = test_allocate(sizeof *recorder);
    recorder->stream = device_new_stream();
    recorder->ctx = test_new_ctx();
    test_defer(finish, recorder);
    REQUIRE_OK(imdft_ctx_set_stream(recorder->ctx, recorder->stream));
    return recorder;
}

/* The strictest mode, in which any allocation or wait spoils the capture. */
static void begin_capture(struct recorder *recorder) {
    finish(recorder);
    REQUIRE_CUDA(cudaStreamBeginCapture(recorder->stream, cudaStreamCaptureModeGlobal));
}

/* Gives the number of nodes. */
static size_t end_capture(struct recorder *recorder) {
    size_t nodes = 0;
    REQUIRE_CUDA(cudaStreamEndCapture(recorder->stream, &recorder->graph));
    REQUIRE_CUDA(cudaGraphGetNodes(recorder->graph, NULL, &nodes));
    return nodes;
}

static void replay(const struct recorder *recorder) {
    cudaGraphExec_t program = NULL;
    REQUIRE_CUDA(cudaGraphInstantiateWithFlags(&program, recorder->graph, 0));
    REQUIRE_CUDA(cudaGraphLaunch(program, recorder->stream));
    REQUIRE_CUDA(cudaStreamSynchronize(recorder->stream));
    REQUIRE_CUDA(cudaGraphExecDestroy(program));
}

/* The first call sees other values, so a graph that leaves out any step gives a wrong result. */
static imdft_mat *capture_repeat(struct recorder *recorder, const struct operands *operands) {
    imdft_mat *dst = operands_dst(operands, PLACE_PITCHED);
    mat_store(operands->a, values_random(operands->a_values.shape, 7));
    mat_store(operands->b, values_constant(operands->b_values.shape, 1));
    REQUIRE_OK(operands_run(recorder->ctx, operands, dst));
    guarded_reset(dst);
    begin_capture(recorder);
    EXPECT_OK(operands_run(recorder->ctx, operands, dst));
    end_capture(recorder);
    expect_unchanged(dst);
    guarded_reset(operands->a);
    guarded_reset(operands->b);
    return dst;
}

static void check_capture(const struct operation *operation, struct shape size, int place) {
    struct recorder *recorder = new_recorder();
    struct operands operands = operands_prepare(operation, size, place);
    imdft_mat *dst = capture_repeat(recorder, &operands);
    replay(recorder);
    operands_expect(&operands, guarded_result(dst));
}

TEST_EACH_OPERATION(a_repeat_of_any_operation, ON_CUDA, ALLOCATES) {
    check_capture(operation, stack_shape(2, 12, 15, 2, 0), PLACE_ODD);
}

TEST(transforms_of_video_and_prime_sizes, ON_CUDA) {
    check_capture(operation_named("dft"), image_shape(720, 1280, 0), PLACE_PITCHED);
    check_capture(operation_named("dft"), image_shape(17, 131, 0), PLACE_PITCHED);
}

static imdft_status apply(imdft_ctx *ctx, imdft_convolver *convolver, const struct convolution *convolution) {
    if (convolver)
        return imdft_convolver_apply(convolver, convolution->src, convolution->dst);
    return imdft_convolve(ctx, convolution->src, convolution->kernel, convolution->dst, NULL);
}

TEST_TABLE(convolvers_and_one_shot_calls_with_every_algorithm, ON_CUDA, 2 * 2) {
    struct recorder *recorder = new_recorder();
    int size = _i / 2 ? 45 : 5;
    struct convolution convolution = convolution_prepare(plain_convolution(200, 300, size, size));
    imdft_convolver *convolver = _i % 2 ? test_new_convolver(recorder->ctx, convolution.kernel, NULL) : NULL;
    FOR_EACH_ALGORITHM(recorder->ctx) {
        mat_store(convolution.kernel, values_zero(convolution.given.kernel));
        if (!algorithm_accepted(apply(recorder->ctx, convolver, &convolution)))
            continue;
        begin_capture(recorder);
        EXPECT_OK(apply(recorder->ctx, convolver, &convolution));
        end_capture(recorder);
        guarded_reset(convolution.kernel);
        guarded_reset(convolution.dst);
        replay(recorder);
        convolution_expect(&convolution, guarded_result(convolution.dst));
    }
}

TEST(a_batch_of_256_planes_takes_one_launch, ON_CUDA) {
    static const int sizes[] = {3, 15, 31, 63};
    struct recorder *recorder = new_recorder();
    imdft_mat *batch = test_empty_mat(), *dst = test_empty_mat(), *last = test_empty_mat();
    REQUIRE_OK(imdft_mat_create_planes(recorder->ctx, batch, 256, 256, 256, IMDFT_F32, 1));
    REQUIRE_OK(imdft_fill(recorder->ctx, batch, &(double){1}, 1, NULL));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct convolution plane = convolution_prepare(plain_convolution(256, 256, sizes[i], sizes[i]));
        REQUIRE_OK(imdft_mat_planes(batch, last, 255, 1));
        mat_store(last, plane.src_values);
        imdft_convolver *convolver = test_new_convolver(recorder->ctx, plane.kernel, NULL);
        REQUIRE_OK(imdft_convolver_apply(convolver, batch, dst));
        begin_capture(recorder);
        EXPECT_OK(imdft_convolver_apply(convolver, batch, dst));
        size_t nodes = end_capture(recorder);
        EXPECT(nodes == 1, "%s took %zu launches", imdft_ctx_last_algorithm(recorder->ctx), nodes);
        REQUIRE_OK(imdft_mat_planes(dst, last, 255, 1));
        convolution_expect(&plane, mat_values(last));
    }
}

TEST(what_a_graph_uses_outlasts_other_calls, ON_CUDA) {
    struct recorder *recorder = new_recorder();
    struct operands operands = operands_prepare(operation_named("dft_ccs"), image_shape(30, 50, 0), PLACE_ODD);
    imdft_mat *dst = capture_repeat(recorder, &operands), *view = test_empty_mat(), *other = test_empty_mat();
    imdft_mat *nans = guarded_output(image_shape(400, 64, IMDFT_F32), PLACE_ODD);
    for (int rows = 200; rows < 400; rows++) { /* more plans than the cache holds, and ever more scratch */
        REQUIRE_OK(imdft_mat_roi(nans, view, 0, 0, rows, 64));
        REQUIRE_OK(imdft_dft(recorder->ctx, view, other,
                             &(imdft_dft_options){.axes = IMDFT_AXES_ROWS, .layout = IMDFT_LAYOUT_CCS}));
    }
    replay(recorder);
    operands_expect(&operands, guarded_result(dst));
}

TEST(a_call_that_would_plan_allocate_or_wait_is_refused, ON_CUDA) {
    struct recorder *recorder = new_recorder();
    imdft_ctx *ctx = recorder->ctx;
    struct convolution convolution = convolution_prepare(plain_convolution(64, 131, 41, 41));
    imdft_mat *spectrum = guarded_output(image_shape(64, 66, IMDFT_CF32), PLACE_DENSE), *empty = test_empty_mat();
    imdft_mat *on_host = guarded_input(convolution.src_values, ON_HOST);
    imdft_convolve_options by_fft = {.method = IMDFT_METHOD_FFT};
    imdft_convolver *convolver = test_new_convolver(ctx, convolution.kernel, &by_fft), *another = NULL;

    begin_capture(recorder);
    EXPECT_REFUSED(imdft_dft(ctx, convolution.src, spectrum, NULL), "captur");
    EXPECT_REFUSED(imdft_convolve(ctx, convolution.src, convolution.kernel, convolution.dst, &by_fft), "captur");
    EXPECT_REFUSED(imdft_convolver_apply(convolver, convolution.src, convolution.dst), "captur");
    EXPECT_REFUSED(imdft_convolver_create(ctx, convolution.kernel, NULL, &another), "captur");
    EXPECT_REFUSED(imdft_convolve(ctx, on_host, convolution.kernel, convolution.dst, NULL), "captur");
    EXPECT_REFUSED(imdft_copy(ctx, convolution.src, empty), "captur");
    EXPECT_REFUSED(imdft_mat_create(ctx, empty, 4, 4, IMDFT_F32, 1), "captur");
    EXPECT_REFUSED(imdft_mat_create_pinned(ctx, empty, 4, 4, IMDFT_F32, 1), "captur");
    EXPECT_REFUSED(imdft_download(ctx, convolution.src, on_host), "captur");
    EXPECT_REFUSED(imdft_upload(ctx, on_host, convolution.dst), "captur");
    EXPECT_REFUSED(imdft_ctx_sync(ctx), "captur");
    EXPECT_REFUSED(imdft_ctx_trim(ctx), "captur");
    size_t nodes = end_capture(recorder);
    EXPECT(nodes == 0, "the refused calls left %zu nodes", nodes);

    REQUIRE_OK(imdft_convolver_apply(convolver, convolution.src, convolution.dst));
    convolution_expect(&convolution, guarded_result(convolution.dst));
}
