/* The rules that every operation follows: for dst, overlap, host matrices, repeats and missing arguments. */
#include "robustness/operations.h"

static const struct shape size = {2, 12, 15, 2, IMDFT_F32};

TEST_EACH_OPERATION(an_empty_dst_is_allocated_where_the_source_lives, ON_EVERY_BACKEND, ALLOCATES) {
    for (int on_host = 0; on_host <= ON_HOST; on_host += ON_HOST) {
        struct operands operands = operands_prepare(operation, size, PLACE_ODD | on_host);
        imdft_mat *dst = test_empty_mat();
        if (EXPECT_OK(operands_run(test_ctx(), &operands, dst)))
            operands_expect(&operands, mat_values(dst));
        EXPECT(dst->device == operands.a->device && dst->owner, "dst is on device %d", dst->device);
    }
}

TEST_EACH_OPERATION(a_dst_that_fits_is_written_and_nothing_else, ON_EVERY_BACKEND | SMOKE, ALLOCATES) {
    struct operands operands = operands_prepare(operation, size, PLACE_ODD);
    for (int place = PLACE_ODD; place <= (PLACE_ODD | ON_HOST); place += ON_HOST) {
        imdft_mat *dst = operands_dst(&operands, place);
        if (EXPECT_OK(operands_run(test_ctx(), &operands, dst)))
            operands_expect(&operands, guarded_result(dst));
    }
    expect_unchanged(operands.a);
    expect_unchanged(operands.b);
}

TEST_EACH_OPERATION(another_dst_is_replaced_only_if_it_is_whole_and_owned, ON_EVERY_BACKEND, ALLOCATES) {
    struct operands operands = operands_prepare(operation, size, PLACE_ODD);
    struct values other = values_random(image_shape(7, 11, IMDFT_S32), 1);
    imdft_mat *owned = owned_input(other), *view = test_empty_mat(), *shared = test_empty_mat();
    imdft_mat *wrapped = guarded_output(with_type(operands.wanted.shape, IMDFT_S32), PLACE_DENSE);
    REQUIRE_OK(imdft_mat_roi(owned, view, 1, 1, 5, 9));
    REQUIRE_OK(imdft_mat_share(owned, shared));
    EXPECT_REFUSED(operands_run(test_ctx(), &operands, view), "5x9");
    EXPECT_REFUSED(operands_run(test_ctx(), &operands, wrapped), "s32");
    if (EXPECT_OK(operands_run(test_ctx(), &operands, owned)))
        operands_expect(&operands, mat_values(owned));
    expect_unchanged(wrapped);
    expect_equal(mat_values(shared), other);
}

static imdft_mat laid_over(const imdft_mat *memory, size_t offset, struct shape shape) {
    return mat_over((char *)memory->data + offset, shape, memory->device);
}

TEST_EACH_OPERATION(any_overlap_gives_the_right_result, ON_EVERY_BACKEND, ALLOCATES | KEEPS_DST) {
    enum { MIDDLE = 1024 };
    static const int offsets[] = {0, 16, -16, 256, -512};
    struct operands operands = operands_prepare(operation, size, PLACE_DENSE);
    imdft_mat *memory = guarded_output(image_shape(1, 1 << 15, IMDFT_U8), PLACE_DENSE);
    for (int with_second = 0; with_second <= (operation->second != NO_SECOND); with_second++)
        for (size_t i = 0; i < COUNT_OF(offsets); i++) {
            test_case("%s, dst %d bytes from operand %d", operation->name, offsets[i], with_second);
            struct values overlapped = with_second ? operands.b_values : operands.a_values;
            imdft_mat source = laid_over(memory, MIDDLE, overlapped.shape);
            imdft_mat dst = laid_over(memory, MIDDLE + offsets[i], operands.wanted.shape);
            mat_store(&source, overlapped);
            if (EXPECT_OK(operation->run(test_ctx(), with_second ? operands.a : &source,
                                         with_second ? &source : operands.b, &dst)))
                operands_expect(&operands, mat_values(&dst));
        }
}

TEST_EACH_OPERATION(dst_may_be_the_sources_struct, ON_EVERY_BACKEND, KEEPS_DST | ONE_SIGNAL) {
    struct operands operands = operands_prepare(operation, size, PLACE_DENSE);
    operands.a = owned_input(operands.a_values);
    if (EXPECT_OK(operands_run(test_ctx(), &operands, operands.a)))
        operands_expect(&operands, mat_values(operands.a));
}

TEST_EACH_OPERATION(a_repeat_neither_plans_allocates_nor_waits, ON_EVERY_BACKEND, ALLOCATES) {
    for (size_t limit = 0; limit <= 1 << 26; limit += 1 << 26) {
        REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), limit));
        struct operands operands = operands_prepare(operation, size, limit ? PLACE_SHIFTED : PLACE_PITCHED);
        imdft_mat *first = operands_dst(&operands, PLACE_PITCHED), *second = operands_dst(&operands, PLACE_PITCHED);
        REQUIRE_OK(operands_run(test_ctx(), &operands, first));
        watch_start(FAIL_NONE);
        EXPECT_OK(operands_run(test_ctx(), &operands, second));
        expect_nothing_watched(watch_stop());
        operands_expect(&operands, guarded_result(second));
    }
}

TEST_EACH_OPERATION(missing_arguments_are_refused, ON_EVERY_BACKEND, ALLOCATES) {
    struct operands operands = operands_prepare(operation, size, PLACE_DENSE);
    imdft_mat *dst = operands_dst(&operands, PLACE_DENSE), *empty = test_empty_mat();
    EXPECT_REFUSED(operation->run(NULL, operands.a, operands.b, dst), "ctx");
    EXPECT_REFUSED(operation->run(test_ctx(), NULL, operands.b, dst), "NULL");
    EXPECT_REFUSED(operation->run(test_ctx(), empty, operands.b, dst), "empty");
    if (operation->second == SECOND_ALIKE || operation->second == SECOND_KERNEL) {
        EXPECT_REFUSED(operation->run(test_ctx(), operands.a, NULL, dst), "NULL");
        EXPECT_REFUSED(operation->run(test_ctx(), operands.a, empty, dst), "empty");
    }
    expect_unchanged(dst);
    if (operands.wanted.shape.rows > 1) /* the extremes may leave out either result */
        EXPECT_REFUSED(operation->run(test_ctx(), operands.a, operands.b, NULL), "NULL");
}
