/* Facts about cuFFT and CUDA that the back end relies on, tested without the library. What they leave open is
 * printed as a note. */
#include "reference/reference.h"
#include "support/support.h"
#include <cufft.h>
#include <string.h>

#define REQUIRE_CUFFT(call)                                                                                            \
    do {                                                                                                               \
        cufftResult result_ = (call);                                                                                  \
        REQUIRE(result_ == CUFFT_SUCCESS, "%s gave %d", #call, result_);                                               \
    } while (0)

struct bare_plan {
    cufftHandle handle;
    cufftType type;
    size_t work_bytes;
};

static void destroy_plan(void *plan) {
    cufftDestroy(((struct bare_plan *)plan)->handle);
}

/* `stride` elements between columns, and `pitch` between rows. */
struct layout {
    long long stride, pitch;
};

/* Rank 1 is a batch of rows. Both embeds are given. */
static struct bare_plan *new_plan(cufftType type, int rank, int rows, int cols, struct layout src, struct layout dst) {
    struct bare_plan *plan = test_allocate(sizeof *plan);
    plan->type = type;
    REQUIRE_CUFFT(cufftCreate(&plan->handle));
    test_defer(destroy_plan, plan);
    long long size[] = {rows, cols}, src_embed[] = {rows, src.pitch / src.stride},
              dst_embed[] = {rows, dst.pitch / dst.stride};
    long long rows_in_item = rank == 2 ? rows : 1;
    int first = 2 - rank;
    REQUIRE_CUFFT(cufftMakePlanMany64(plan->handle, rank, size + first, src_embed + first, src.stride,
                                      src.pitch * rows_in_item, dst_embed + first, dst.stride, dst.pitch * rows_in_item,
                                      type, rows / rows_in_item, &plan->work_bytes));
    return plan;
}

static cufftResult execute(const struct bare_plan *plan, void *src, void *dst) {
    if (plan->type == CUFFT_C2C)
        return cufftExecC2C(plan->handle, src, dst, CUFFT_FORWARD);
    return plan->type == CUFFT_R2C ? cufftExecR2C(plan->handle, src, dst) : cufftExecC2R(plan->handle, src, dst);
}

/* ---- What a transform touches beside its output ---- */

enum { SPARE_COLS = 6, GAP = -7 };

/* The values at every `stride`th column of longer rows, with GAP between. */
static struct values spread(struct values values, int stride) {
    struct shape shape = values.shape;
    shape.cols = (shape.cols + SPARE_COLS - shape.cols % 2) * stride;
    struct values memory = values_uniform(shape, 0, GAP, GAP);
    FOR_EACH_POSITION(at, values.shape)
        values_set(memory, (struct position){.row = at.row, .col = at.col * stride}, values_get(values, at));
    return memory;
}

static struct values gathered(struct values memory, struct shape shape, int stride) {
    struct values values = values_zero(shape);
    FOR_EACH_POSITION(at, shape)
        values_set(values, at, values_get(memory, (struct position){.row = at.row, .col = at.col * stride}));
    return values;
}

static bool differ(struct values a, struct values b) {
    return memcmp(a.data, b.data, values_count(a) * sizeof(double)) != 0;
}

struct side_effects {
    bool changed_src, wrote_src_gaps, wrote_dst_gaps;
};

static struct side_effects probe(cufftType type, int rank, int rows, int cols, int stride) {
    int mark = test_mark();
    imdft_dft_options options = {.axes = rank == 2 ? IMDFT_AXES_2D : IMDFT_AXES_ROWS};
    struct values input = values_random(image_shape(rows, cols, type == CUFFT_C2C ? IMDFT_CF32 : IMDFT_F32), 1);
    struct values wanted = reference_dft(input, &options, FORWARD);
    if (type == CUFFT_C2R) {
        struct values half = values_as(wanted, IMDFT_CF32);
        wanted = reference_inverse_real(half, input.shape, reference_axes(options.axes), ALONG_COLS);
        input = half;
    }
    struct values before = spread(input, stride);
    imdft_mat *src = guarded_input(before, PLACE_DENSE),
              *dst = guarded_input(spread(values_zero(wanted.shape), stride), PLACE_DENSE);
    struct bare_plan *plan =
        new_plan(type, rank, rows, cols, (struct layout){stride, src->cols}, (struct layout){stride, dst->cols});
    REQUIRE_CUFFT(execute(plan, src->data, dst->data));

    struct values src_after = guarded_result(src), dst_after = guarded_result(dst);
    struct values left = gathered(src_after, input.shape, stride), got = gathered(dst_after, wanted.shape, stride);
    expect_relative_l2(got, wanted, accuracy_of(IMDFT_F32));
    struct side_effects effects = {differ(left, input), differ(spread(left, stride), src_after),
                                   differ(spread(got, stride), dst_after)};
    test_unwind(mark);
    return effects;
}

static const int probed_sizes[][2] = {{32, 64},   {18, 250},  {15, 45},   {17, 131},
                                      {131, 262}, {4, 32768}, {3, 20001}, {600, 1000}};

TEST_TABLE(gaps_are_spared_and_only_a_real_inverse_changes_its_source, ON_CUDA, COUNT_OF(probed_sizes)) {
    static const struct {
        cufftType type;
        const char *name;
    } kinds[] = {{CUFFT_C2C, "C2C"}, {CUFFT_R2C, "R2C"}, {CUFFT_C2R, "C2R"}};
    int rows = probed_sizes[_i][0], cols = probed_sizes[_i][1];
    for (int number = 0; number < 3 * 2 * 2; number++) {
        int kind = number / 4, rank = 1 + number / 2 % 2, stride = number % 2 ? 3 : 1;
        test_case("%s %dD of %dx%d, stride %d", kinds[kind].name, rank, rows, cols, stride);
        struct side_effects effects = probe(kinds[kind].type, rank, rows, cols, stride);
        EXPECT(!effects.wrote_src_gaps, "it wrote the gaps of its source");
        EXPECT(!effects.wrote_dst_gaps, "it wrote the gaps of its result");
        EXPECT(!effects.changed_src || kinds[kind].type == CUFFT_C2R, "it changed its source");
    }
}

/* ---- Other facts ---- */

TEST(real_transforms_work_in_place_on_padded_rows_and_are_unscaled, ON_CUDA) {
    for (int cols = 64; cols >= 45; cols -= 19) {
        struct values image = values_random(image_shape(32, cols, IMDFT_F32), 1);
        struct values wanted = reference_dft(image, &(imdft_dft_options){0}, FORWARD);
        imdft_mat *spectrum = guarded_output(wanted.shape, PLACE_DENSE), real = *spectrum;
        real.type = IMDFT_F32;
        real.cols = cols;
        mat_store(&real, image);
        struct layout half = {1, spectrum->cols}, padded = {1, 2LL * spectrum->cols};
        REQUIRE_CUFFT(execute(new_plan(CUFFT_R2C, 2, 32, cols, padded, half), real.data, real.data));
        expect_relative_l2(guarded_result(spectrum), wanted, accuracy_of(IMDFT_F32));
        REQUIRE_CUFFT(execute(new_plan(CUFFT_C2R, 2, 32, cols, half, padded), real.data, real.data));
        expect_relative_l2(mat_values(&real), reference_convert(image, IMDFT_F32, 32.0 * cols, 0),
                           accuracy_of(IMDFT_F32));
    }
}

TEST(a_real_pointer_must_be_aligned_to_a_complex_element, ON_CUDA) {
    imdft_mat *real = guarded_input(values_random(image_shape(32, 64, IMDFT_F32), 1), PLACE_SHIFTED);
    imdft_mat *half = guarded_input(values_zero(image_shape(32, 33, IMDFT_CF32)), PLACE_DENSE);
    struct layout real_rows = {1, 64}, half_rows = {1, 33};
    ck_assert_int_eq(execute(new_plan(CUFFT_R2C, 2, 32, 64, real_rows, half_rows), real->data, half->data),
                     CUFFT_INVALID_VALUE);
    ck_assert_int_eq(execute(new_plan(CUFFT_C2R, 2, 32, 64, half_rows, real_rows), half->data, real->data),
                     CUFFT_INVALID_VALUE);
}

TEST(large_primes_are_accurate_enough, ON_CUDA) {
    static const int lengths[] = {127, 131, 4096, 4099};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        struct values src = values_random(image_shape(16, lengths[i], IMDFT_CF32), 1),
                      wanted = reference_transform(src, ALONG_COLS, FORWARD);
        struct layout dense = {1, lengths[i]};
        struct bare_plan *plan = new_plan(CUFFT_C2C, 1, 16, lengths[i], dense, dense);
        imdft_mat *dst = guarded_output(src.shape, PLACE_DENSE);
        REQUIRE_CUFFT(execute(plan, guarded_input(src, PLACE_DENSE)->data, dst->data));
        expect_relative_l2(guarded_result(dst), wanted, accuracy_of(IMDFT_F32));
        test_note("16 rows of %d: error %.2g, work area %zu bytes", lengths[i],
                  relative_l2_error(mat_values(dst), wanted), plan->work_bytes);
    }
}

TEST(a_planned_transform_can_be_captured, ON_CUDA) {
    cudaStream_t stream = device_new_stream();
    struct values src = values_random(image_shape(17, 131, IMDFT_CF32), 1);
    struct bare_plan *plan = new_plan(CUFFT_C2C, 2, 17, 131, (struct layout){1, 131}, (struct layout){1, 131});
    imdft_mat *mat = guarded_input(src, PLACE_DENSE);
    cudaGraph_t graph = NULL;
    cudaGraphExec_t program = NULL;
    REQUIRE_CUFFT(cufftSetStream(plan->handle, stream));
    REQUIRE_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    cufftResult queued = execute(plan, mat->data, mat->data);
    REQUIRE_CUDA(cudaStreamEndCapture(stream, &graph));
    REQUIRE_CUFFT(queued);
    expect_unchanged(mat);
    REQUIRE_CUDA(cudaGraphInstantiateWithFlags(&program, graph, 0));
    REQUIRE_CUDA(cudaGraphLaunch(program, stream));
    expect_relative_l2(guarded_result(mat), reference_transform(src, ALONG_ROWS | ALONG_COLS, FORWARD),
                       accuracy_of(IMDFT_F32));
    cudaGraphExecDestroy(program);
    cudaGraphDestroy(graph);
}

TEST(the_limits_of_grids_and_pitches, ON_CUDA) {
    ck_assert_int_eq(gpu_attribute(cudaDevAttrMaxGridDimX), INT32_MAX);
    ck_assert_int_ge(gpu_attribute(cudaDevAttrMaxGridDimY), 65535);
    ck_assert_int_ge(gpu_attribute(cudaDevAttrMaxGridDimZ), 65535);
    ck_assert_int_eq(gpu_attribute(cudaDevAttrMaxPitch), INT32_MAX);
    test_note("grids reach %d and %d blocks in y and z, and a block %d bytes of shared memory",
              gpu_attribute(cudaDevAttrMaxGridDimY), gpu_attribute(cudaDevAttrMaxGridDimZ),
              gpu_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
}

static cufftResult plan_past_2_to_the_32(cufftType type, long long length) {
    cufftHandle plan = 0;
    size_t work_bytes = 0;
    REQUIRE_CUFFT(cufftCreate(&plan));
    REQUIRE_CUFFT(cufftSetAutoAllocation(plan, 0));
    cufftResult result =
        cufftMakePlanMany64(plan, 1, &length, NULL, 1, 0, NULL, 1, 0, type, (1LL << 32) / length + 1, &work_bytes);
    cufftDestroy(plan);
    return result;
}

TEST(which_sizes_plan_past_2_to_the_32_elements, ON_CUDA) {
    REQUIRE_CUFFT(plan_past_2_to_the_32(CUFFT_R2C, 4096));
    test_note("results (0 is success) for complex rows of 4099: %d; for real rows of 3375: %d",
              plan_past_2_to_the_32(CUFFT_C2C, 4099), plan_past_2_to_the_32(CUFFT_R2C, 3375));
}
