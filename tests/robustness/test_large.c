/* Thin matrices, many planes, offsets past 2^31, and sizes that overflow. */
#include "convolution/convolution_case.h"
#include "robustness/operations.h"
#include <string.h>
#include <sys/mman.h>

static void check_size(const struct operation *operation, struct shape size) {
    struct operands operands = operands_prepare(operation, size, PLACE_DENSE);
    imdft_mat *dst = test_empty_mat();
    if (EXPECT_OK(operands_run(test_ctx(), &operands, dst)))
        operands_expect(&operands, mat_values(dst));
}

/* Past the 65,535 blocks that a CUDA grid has on its second and third axes. */
TEST_EACH_OPERATION(seventy_thousand_rows, ON_EVERY_BACKEND, 0) {
    check_size(operation, image_shape(70000, 3, 0));
}

TEST_EACH_OPERATION(seventy_thousand_cols, ON_EVERY_BACKEND, 0) {
    check_size(operation, image_shape(3, 70000, 0));
}

TEST_EACH_OPERATION(seventy_thousand_planes, ON_EVERY_BACKEND, ONE_SIGNAL | APPROXIMATE) {
    check_size(operation, stack_shape(70000, 3, 3, 1, 0));
}

TEST_EACH_OPERATION(six_hundred_thousand_rows, ON_EVERY_BACKEND | LONG, 0) {
    check_size(operation, image_shape(600000, 3, 0));
}

TEST_EACH_OPERATION(six_hundred_thousand_cols, ON_EVERY_BACKEND | LONG, 0) {
    check_size(operation, image_shape(3, 600000, 0));
}

TEST_EACH_OPERATION(seventy_thousand_planes_of_anything, ON_EVERY_BACKEND | LONG, ONE_SIGNAL) {
    check_size(operation, stack_shape(70000, 8, 8, 1, 0));
}

TEST_TABLE(thin_convolutions_with_every_algorithm, ON_EVERY_BACKEND, 3) {
    static const struct shape shapes[] = {
        {1, 600000, 3, 1, IMDFT_F32}, {1, 3, 600000, 1, IMDFT_F32}, {70000, 2, 3, 1, IMDFT_F32}};
    check_convolution((struct convolution_case){.src = shapes[_i], .kernel = image_shape(3, 2, IMDFT_F32)});
}

/* ---- Offsets past 2^31 and 2^32 bytes, in memory of which little is touched ---- */

static const size_t far = ((size_t)1 << 31) + 256, sparse_bytes = ((size_t)1 << 32) + (1 << 16);

static void unmap(void *block) {
    munmap(block, sparse_bytes);
}

static char *sparse_memory(void) {
    if (test_device() != IMDFT_HOST)
        return device_allocate(test_device(), sparse_bytes);
    void *block = mmap(NULL, sparse_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(block != MAP_FAILED, "cannot map %zu bytes", sparse_bytes);
    test_defer(unmap, block);
    return block;
}

/* Three planes far apart or, in a single plane, up to three rows. */
static imdft_mat spread_out(char *memory, struct shape shape) {
    imdft_mat mat = mat_over(memory, shape, test_device());
    if (shape.planes == 1 && shape.rows <= 3)
        mat.step = far;
    mat.plane_step = shape.planes > 1 ? far : mat.step * shape.rows;
    return mat;
}

static void move_rows(const imdft_mat *mat, struct values values, bool store) {
    for (struct position at = {0}; at.plane < mat->planes; at.plane++)
        for (at.row = 0; at.row < mat->rows; at.row++) {
            struct values row = {stack_shape(1, 1, mat->cols, mat->channels, mat->type), values_at(values, at)};
            imdft_mat line =
                mat_over((char *)mat->data + at.plane * mat->plane_step + at.row * mat->step, row.shape, mat->device);
            if (store)
                mat_store(&line, row);
            else
                memcpy(row.data, mat_values(&line).data, values_count(row) * sizeof(double));
        }
}

static void check_far_apart(const struct operation *operation, int planes, char *src_memory, char *dst_memory) {
    struct operands operands = operands_prepare(operation, stack_shape(planes, 3, 8, 1, 0), PLACE_DENSE);
    imdft_mat src = spread_out(src_memory, operands.a_values.shape),
              dst = spread_out(dst_memory, operands.wanted.shape);
    move_rows(&src, operands.a_values, true);
    operands.a = &src;
    FOR_EACH_ALGORITHM(test_ctx()) {
        struct values got = values_zero(operands.wanted.shape);
        if (algorithm_round > 0 && operation != operation_named("convolve"))
            continue;
        move_rows(&dst, got, true);
        if (algorithm_accepted(operands_run(test_ctx(), &operands, &dst))) {
            move_rows(&dst, got, false);
            operands_expect(&operands, got);
        }
    }
}

TEST_TABLE(rows_and_planes_2_gib_apart, ON_EVERY_BACKEND, 2) {
    if (test_device() != IMDFT_HOST && device_free_bytes() < 3 * sparse_bytes)
        SKIP("it needs 12 GiB of free GPU memory");
    char *src_memory = sparse_memory(), *dst_memory = sparse_memory();
    for (int i = 0; i < OPERATION_COUNT; i++)
        if (!(operations[i].traits & ALLOCATES))
            check_far_apart(&operations[i], _i ? 3 : 1, src_memory, dst_memory);
}

/* ---- More than 2^31 elements ---- */

enum { HUGE_SIDE = 46400, PATCH = 200 };

/* An image of ones whose last corner is noise. */
static imdft_mat *huge_image(struct values corner) {
    imdft_mat *image = test_empty_mat(), *view = test_empty_mat();
    REQUIRE_OK(imdft_mat_create(test_ctx(), image, HUGE_SIDE, HUGE_SIDE, corner.shape.type, 1));
    REQUIRE_OK(imdft_fill(test_ctx(), image, &(double){1}, 1, NULL));
    REQUIRE_OK(imdft_mat_roi(image, view, HUGE_SIDE - PATCH, HUGE_SIDE - PATCH, PATCH, PATCH));
    mat_store(view, corner);
    return image;
}

static struct values last_corner(const imdft_mat *image, int side) {
    imdft_mat *view = test_empty_mat();
    REQUIRE_OK(imdft_mat_roi(image, view, image->rows - side, image->cols - side, side, side));
    return mat_values(view);
}

TEST_TABLE(convolution_of_over_2_to_the_31_pixels, ON_EVERY_BACKEND | LONG, 3) {
    static const int sizes[] = {3, 15, 127};
    struct convolution_case given = plain_convolution(PATCH, PATCH, sizes[_i], sizes[_i]);
    given.src.type = given.options.type = IMDFT_U8;
    struct convolution corner = convolution_prepare(given);
    imdft_mat *image = huge_image(corner.src_values), *dst = test_empty_mat();
    int side = PATCH - sizes[_i];
    struct values wanted = values_crop(corner.wanted, sizes[_i], sizes[_i], side, side);
    REQUIRE_OK(imdft_mat_create(test_ctx(), dst, HUGE_SIDE, HUGE_SIDE, IMDFT_U8, 1));
    FOR_EACH_ALGORITHM(test_ctx()) {
        if (algorithm_round > 0 && (_i != 1 || test_device() == IMDFT_HOST))
            continue;
        REQUIRE_OK(imdft_fill(test_ctx(), dst, &(double){0}, 1, NULL));
        if (algorithm_accepted(imdft_convolve(test_ctx(), image, corner.kernel, dst, &given.options)))
            expect_near(last_corner(dst, side), wanted, corner.tolerance);
    }
}

TEST(element_operations_on_over_2_to_the_31_pixels, ON_CUDA | LONG) {
    struct values corner = values_random(image_shape(PATCH, PATCH, IMDFT_U8), 1);
    imdft_mat *image = huge_image(corner), *dst = test_empty_mat(), *sum = test_empty_mat();
    REQUIRE_OK(imdft_convert(test_ctx(), image, dst, 0, -1, 255));
    expect_equal(last_corner(dst, PATCH), reference_convert(corner, IMDFT_U8, -1, 255));
    REQUIRE_OK(imdft_transpose(test_ctx(), image, dst));
    expect_equal(last_corner(dst, PATCH), reference_transpose(corner));
    REQUIRE_OK(imdft_sum(test_ctx(), image, sum));
    double wanted = (double)HUGE_SIDE * HUGE_SIDE;
    for (size_t i = 0; i < values_count(corner); i++)
        wanted += corner.data[i] - 1;
    expect_equal(mat_values(sum), values_constant(shape_of(sum), wanted));
}

TEST(row_transforms_of_over_2_to_the_31_values, ON_CUDA | LONG) {
    imdft_mat *image = huge_image(values_random(image_shape(PATCH, PATCH, IMDFT_F32), 1)), *spectrum = test_empty_mat();
    imdft_dft_options options = {.axes = IMDFT_AXES_ROWS};
    REQUIRE_OK(imdft_dft(test_ctx(), image, spectrum, &options));
    REQUIRE_OK(imdft_mat_roi(image, image, HUGE_SIDE - 1, 0, 1, image->cols));
    REQUIRE_OK(imdft_mat_roi(spectrum, spectrum, HUGE_SIDE - 1, 0, 1, spectrum->cols));
    expect_relative_l2(mat_values(spectrum), reference_dft(mat_values(image), &options, FORWARD),
                       accuracy_of(IMDFT_F32));
}

/* ---- Sizes that overflow ---- */

#define EXPECT_TOO_LARGE(call) EXPECT_STATUS(call, IMDFT_ERROR_LIMIT, NULL)

TEST(sizes_that_overflow_are_refused, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *small = guarded_output(image_shape(4, 4, IMDFT_F32), PLACE_DENSE), *dst = test_empty_mat();
    EXPECT_TOO_LARGE(imdft_mat_create(ctx, dst, INT32_MAX, INT32_MAX, IMDFT_CF64, 4));
    EXPECT_TOO_LARGE(imdft_mat_create_continuous(ctx, dst, 1 << 30, 1 << 30, IMDFT_CF64, 1));
    EXPECT_TOO_LARGE(imdft_mat_create_planes(ctx, dst, 1 << 22, 1 << 21, 1 << 21, IMDFT_U8, 1));
    EXPECT_TOO_LARGE(imdft_mat_create_pinned(ctx, dst, 1 << 30, 1 << 30, IMDFT_F32, 1 << 30));
    EXPECT_TOO_LARGE(imdft_pad(ctx, small, dst, INT32_MAX, INT32_MAX, 0, 0, 0, 0));
    EXPECT_TOO_LARGE(imdft_pad(ctx, small, dst, 0, 0, INT32_MAX - 3, 0, 0, 0));
    imdft_dft_options padded = {.axes = IMDFT_AXES_3D, .planes = INT32_MAX, .rows = INT32_MAX, .cols = INT32_MAX};
    EXPECT_TOO_LARGE(imdft_dft(ctx, small, dst, &padded));

    imdft_mat claimed = {small->data, .rows = 1, .cols = INT32_MAX, .type = IMDFT_U8, .device = small->device};
    EXPECT_TOO_LARGE(imdft_convolve(ctx, &claimed, small, dst, &(imdft_convolve_options){.mode = IMDFT_MODE_FULL}));
    claimed = *small;
    claimed.step = claimed.plane_step = SIZE_MAX / 2 + 1;
    EXPECT(imdft_copy(ctx, &claimed, dst) != IMDFT_OK, "a step of 2^63 was taken");
    ck_assert_ptr_null(dst->data);
}
