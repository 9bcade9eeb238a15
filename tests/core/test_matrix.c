/* The matrix: allocation, references, views and wrapped memory. */
#include "support/support.h"

static struct values numbered(struct shape shape) {
    struct values values = values_zero(shape);
    for (size_t i = 0; i < values_count(values); i++)
        values.data[i] = (double)i;
    return values;
}

TEST(create_gives_the_shape_on_the_contexts_device, ON_EVERY_BACKEND) {
    for (int type = IMDFT_U8; type <= IMDFT_CF64; type++) {
        imdft_mat *mat = test_empty_mat();
        REQUIRE_OK(imdft_mat_create(test_ctx(), mat, 5, 67, (imdft_type)type, 3));
        expect_shape(shape_of(mat), stack_shape(1, 5, 67, 3, (imdft_type)type));
        size_t row = imdft_type_size(mat->type) * 67 * 3;
        EXPECT(mat->device == test_device() && mat->owner, "device %d", mat->device);
        EXPECT(mat->device == IMDFT_HOST ? mat->step == row : mat->step > row && mat->step % 64 == 0, "step %zu",
               mat->step);
        EXPECT(imdft_mat_is_continuous(mat) == (mat->step == row), "continuity is wrong");
        struct values values = values_random(shape_of(mat), 1);
        mat_store(mat, values);
        expect_equal(mat_values(mat), values);
    }
}

TEST(create_without_a_context_is_on_the_host, ON_EVERY_BACKEND) {
    imdft_mat *mat = test_empty_mat();
    REQUIRE_OK(imdft_mat_create(test_ctx(), mat, 4, 5, IMDFT_U8, 1));
    REQUIRE_OK(imdft_mat_create(NULL, mat, 4, 5, IMDFT_U8, 1));
    ck_assert(mat->device == IMDFT_HOST && mat->step == 5);
}

TEST(continuous_and_pinned_matrices_have_no_gaps, ON_EVERY_BACKEND) {
    imdft_mat *mat = test_empty_mat(), *pinned = test_empty_mat();
    REQUIRE_OK(imdft_mat_create(test_ctx(), mat, 5, 67, IMDFT_F32, 1));
    REQUIRE_OK(imdft_mat_create_continuous(test_ctx(), mat, 5, 67, IMDFT_F32, 1));
    REQUIRE_OK(imdft_mat_create_pinned(test_ctx(), pinned, 5, 67, IMDFT_F32, 1));
    ck_assert(imdft_mat_is_continuous(mat) && mat->step == 268 && mat->device == test_device());
    ck_assert(imdft_mat_is_continuous(pinned) && pinned->step == 268 && pinned->device == IMDFT_HOST);
}

TEST(create_keeps_what_matches_and_replaces_the_rest, ON_EVERY_BACKEND) {
    imdft_mat *mat = owned_input(numbered(image_shape(6, 10, IMDFT_F32))), *view = test_empty_mat();
    REQUIRE_OK(imdft_mat_roi(mat, view, 1, 2, 3, 4));
    const void *whole = mat->data, *part = view->data;
    REQUIRE_OK(imdft_mat_create(test_ctx(), mat, 6, 10, IMDFT_F32, 1));
    REQUIRE_OK(imdft_mat_create(test_ctx(), view, 3, 4, IMDFT_F32, 1));
    ck_assert(mat->data == whole && view->data == part);
    REQUIRE_OK(imdft_mat_create_continuous(test_ctx(), view, 3, 4, IMDFT_F32, 1));
    ck_assert(view->data != part && imdft_mat_is_continuous(view));
    REQUIRE_OK(imdft_mat_create_planes(test_ctx(), mat, 2, 6, 10, IMDFT_F32, 1));
    expect_shape(shape_of(mat), stack_shape(2, 6, 10, 1, IMDFT_F32));
}

TEST(create_refuses_wrong_sizes_and_keeps_the_matrix, ON_EVERY_BACKEND) {
    struct values values = numbered(image_shape(2, 3, IMDFT_F32));
    imdft_mat *mat = owned_input(values);
    EXPECT_REFUSED(imdft_mat_create(test_ctx(), mat, 0, 3, IMDFT_F32, 1), "0x3");
    EXPECT_REFUSED(imdft_mat_create(test_ctx(), mat, 2, -3, IMDFT_F32, 1), "-3");
    EXPECT_REFUSED(imdft_mat_create(test_ctx(), mat, 2, 3, IMDFT_F32, -1), "-1");
    EXPECT_REFUSED(imdft_mat_create(test_ctx(), mat, 2, 3, (imdft_type)9, 1), "9");
    EXPECT_REFUSED(imdft_mat_create_planes(test_ctx(), mat, -2, 2, 3, IMDFT_F32, 1), "-2");
    EXPECT_REFUSED(imdft_mat_create(test_ctx(), NULL, 2, 3, IMDFT_F32, 1), NULL);
    expect_equal(mat_values(mat), values);
}

TEST(memory_lasts_until_the_last_reference_goes, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat mat = {0}, shared = {0}, view = {0};
    watch_start(FAIL_NONE);
    REQUIRE_OK(imdft_mat_create(ctx, &mat, 6, 10, IMDFT_F32, 1));
    int blocks = watch_so_far().live;
    REQUIRE_OK(imdft_mat_share(&mat, &shared));
    REQUIRE_OK(imdft_mat_share(&shared, &shared));
    REQUIRE_OK(imdft_mat_roi(&mat, &view, 1, 1, 4, 4));
    REQUIRE_OK(imdft_mat_roi(&view, &view, 1, 1, 2, 2));
    EXPECT(shared.data == mat.data && shared.owner == mat.owner, "sharing made a copy");
    imdft_mat_release(&mat);
    imdft_mat_release(&mat);
    imdft_mat_release(&shared);
    EXPECT(blocks > 0 && watch_so_far().live == blocks, "the view's memory was freed");
    imdft_mat_release(&view);
    imdft_mat_release(NULL);
    EXPECT(watch_stop().live == 0, "the memory was not freed");
    ck_assert(!view.data && !view.owner && !view.rows && !imdft_mat_is_continuous(&view));
}

static void *share_many_times(void *mat) {
    for (int i = 0; i < 100000; i++) {
        imdft_mat shared = {0};
        EXPECT_OK(imdft_mat_share(mat, &shared));
        imdft_mat_release(&shared);
    }
    return NULL;
}

TEST(threads_may_share_one_matrix, ON_CPU) {
    imdft_mat mat = {0};
    watch_start(FAIL_NONE);
    REQUIRE_OK(imdft_mat_create(NULL, &mat, 2, 2, IMDFT_U8, 1));
    run_in_threads(4, share_many_times, &mat, 0);
    EXPECT(watch_so_far().live > 0, "the memory was freed early");
    imdft_mat_release(&mat);
    EXPECT(watch_stop().live == 0, "the memory was not freed");
}

TEST(views_show_their_part_of_every_plane, ON_EVERY_BACKEND) {
    struct values values = numbered(stack_shape(3, 6, 10, 2, IMDFT_U16));
    imdft_mat *mat = owned_input(values), *view = test_empty_mat();
    REQUIRE_OK(imdft_mat_roi(mat, view, 1, 3, 4, 5));
    struct values part = values_crop(values, 1, 3, 4, 5);
    expect_equal(mat_values(view), part);
    REQUIRE_OK(imdft_mat_planes(view, view, 1, 2));
    part.data = values_at(part, (struct position){.plane = 1});
    part.shape.planes = 2;
    expect_equal(mat_values(view), part);
}

TEST(views_outside_the_matrix_are_refused, ON_CPU) {
    static const int wrong[][4] = {{-1, 0, 2, 2}, {0, -1, 2, 2}, {5, 0, 2, 2},         {0, 9, 2, 2},
                                   {0, 0, 0, 2},  {0, 0, 2, -1}, {1, 0, INT32_MAX, 1}, {0, INT32_MAX, 1, INT32_MAX}};
    imdft_mat *mat = owned_input(numbered(stack_shape(3, 6, 10, 1, IMDFT_U8))), *view = test_empty_mat();
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        EXPECT_REFUSED(imdft_mat_roi(mat, view, wrong[i][0], wrong[i][1], wrong[i][2], wrong[i][3]), "6x10");
    EXPECT_REFUSED(imdft_mat_planes(mat, view, 2, 2), "3");
    EXPECT_REFUSED(imdft_mat_planes(mat, view, -1, 2), "-1");
    EXPECT_REFUSED(imdft_mat_planes(mat, view, 1, 0), NULL);
    EXPECT_REFUSED(imdft_mat_planes(mat, view, 1, INT32_MAX), NULL);
    EXPECT_REFUSED(imdft_mat_roi(view, view, 0, 0, 1, 1), "empty");
    EXPECT_REFUSED(imdft_mat_roi(mat, NULL, 0, 0, 1, 1), NULL);
    ck_assert_ptr_null(view->data);
}

TEST(continuity_follows_the_steps, ON_CPU) {
    static const struct {
        int planes, row, col, rows, cols;
        bool continuous;
    } views[] = {{1, 2, 0, 3, 10, true}, {1, 2, 3, 1, 4, true},   {1, 0, 4, 6, 1, false}, {1, 0, 0, 6, 9, false},
                 {2, 0, 0, 6, 10, true}, {2, 0, 0, 5, 10, false}, {2, 0, 0, 1, 10, false}};
    imdft_mat *mat = owned_input(numbered(stack_shape(2, 6, 10, 1, IMDFT_F32))), *view = test_empty_mat();
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        REQUIRE_OK(imdft_mat_planes(mat, view, 0, views[i].planes));
        REQUIRE_OK(imdft_mat_roi(view, view, views[i].row, views[i].col, views[i].rows, views[i].cols));
        EXPECT(imdft_mat_is_continuous(view) == views[i].continuous, "view %zu", i);
    }
}

static void expect_located(const imdft_mat *view, struct values whole, int row, int col, int rows, int cols) {
    int got[4] = {0};
    EXPECT_OK(imdft_mat_locate(view, &got[0], &got[1], &got[2], &got[3]));
    EXPECT(got[0] == row && got[1] == col && got[2] == whole.shape.rows && got[3] == whole.shape.cols,
           "located at %d,%d in %dx%d, not at %d,%d", got[0], got[1], got[2], got[3], row, col);
    expect_equal(mat_values(view), values_crop(whole, row, col, rows, cols));
}

TEST_TABLE(a_view_is_located_and_adjusted_within_the_whole, ON_EVERY_BACKEND, 2) {
    struct values whole = numbered(stack_shape(2, 8, 11, 3, IMDFT_F32));
    imdft_mat *mat = _i ? guarded_input(whole, PLACE_ODD) : owned_input(whole), *view = test_empty_mat();
    expect_located(mat, whole, 0, 0, 8, 11);
    REQUIRE_OK(imdft_mat_roi(mat, view, 1, 2, 6, 8));
    REQUIRE_OK(imdft_mat_roi(view, view, 2, 1, 3, 4));
    expect_located(view, whole, 3, 3, 3, 4);
    REQUIRE_OK(imdft_mat_adjust(view, 1, -1, -2, 3));
    expect_located(view, whole, 2, 5, 3, 5);
    EXPECT_REFUSED(imdft_mat_adjust(view, -2, -1, 0, 0), NULL);
    EXPECT_REFUSED(imdft_mat_adjust(view, 0, 0, INT32_MIN, INT32_MIN), NULL);
    expect_located(view, whole, 2, 5, 3, 5);
    REQUIRE_OK(imdft_mat_adjust(view, INT32_MAX, INT32_MAX, 100, 100));
    expect_located(view, whole, 0, 0, 8, 11);
    EXPECT_OK(imdft_mat_locate(view, NULL, NULL, NULL, NULL));
}

static void expect_reshaped(const imdft_mat *mat, int planes, int rows, int channels, struct shape wanted) {
    imdft_mat *view = test_empty_mat();
    if (EXPECT_OK(imdft_mat_reshape(mat, view, planes, rows, channels)))
        expect_equal(mat_values(view), ((struct values){wanted, mat_values(mat).data}));
}

TEST(reshape_keeps_the_elements_in_order, ON_EVERY_BACKEND) {
    struct values values = numbered(stack_shape(2, 6, 12, 1, IMDFT_S16));
    imdft_mat *dense = guarded_input(values, PLACE_DENSE), *gapped = guarded_input(values, PLACE_ODD);
    expect_reshaped(dense, 0, 0, 0, values.shape);
    expect_reshaped(dense, 0, 4, 3, stack_shape(2, 4, 6, 3, IMDFT_S16));
    expect_reshaped(dense, 1, 12, 0, stack_shape(1, 12, 12, 1, IMDFT_S16));
    expect_reshaped(dense, 6, 0, 0, stack_shape(6, 6, 4, 1, IMDFT_S16));
    expect_reshaped(gapped, 0, 0, 4, stack_shape(2, 6, 3, 4, IMDFT_S16));

    imdft_mat *view = test_empty_mat();
    EXPECT_REFUSED(imdft_mat_reshape(gapped, view, 0, 4, 0), "continuous");
    EXPECT_REFUSED(imdft_mat_reshape(gapped, view, 1, 0, 0), "continuous");
    EXPECT_REFUSED(imdft_mat_reshape(dense, view, 0, 0, 5), "5");
    EXPECT_REFUSED(imdft_mat_reshape(dense, view, 0, 7, 0), "7");
    EXPECT_REFUSED(imdft_mat_reshape(dense, view, -1, 0, 0), "-1");
    EXPECT_REFUSED(imdft_mat_reshape(dense, view, INT32_MAX, INT32_MAX, INT32_MAX), NULL);
}

TEST(pairs_of_channels_are_complex_elements, ON_EVERY_BACKEND) {
    for (int type = IMDFT_F32; type <= IMDFT_F64; type++) {
        struct values pairs = numbered(stack_shape(2, 3, 5, 4, (imdft_type)type));
        struct values elements = {stack_shape(2, 3, 5, 2, complex_type_for(pairs.shape.type)), pairs.data};
        imdft_mat *view = test_empty_mat();
        REQUIRE_OK(imdft_mat_reinterpret(guarded_input(pairs, PLACE_ODD), view, elements.shape.type));
        expect_equal(mat_values(view), elements);
        imdft_mat *copy = guarded_output(elements.shape, PLACE_DENSE);
        REQUIRE_OK(imdft_convert(test_ctx(), view, copy, 0, 1, 0));
        expect_equal(guarded_result(copy), elements);
        REQUIRE_OK(imdft_mat_reinterpret(view, view, pairs.shape.type));
        expect_equal(mat_values(view), pairs);
    }
    imdft_mat *view = test_empty_mat();
    EXPECT_REFUSED(imdft_mat_reinterpret(guarded_output(stack_shape(1, 2, 2, 3, IMDFT_F32), 0), view, IMDFT_CF32), "3");
    EXPECT_REFUSED(imdft_mat_reinterpret(guarded_output(stack_shape(1, 2, 2, 2, IMDFT_F32), 0), view, IMDFT_CF64),
                   "cf64");
    EXPECT_REFUSED(imdft_mat_reinterpret(guarded_output(stack_shape(1, 2, 2, 2, IMDFT_S32), 0), view, IMDFT_CF32),
                   "s32");
}

TEST(wrap_finds_where_memory_lives, ON_EVERY_BACKEND) {
    struct values values = numbered(stack_shape(1, 4, 5, 2, IMDFT_F32));
    for (int on_host = 0; on_host <= ON_HOST; on_host += ON_HOST)
        for (int place = PLACE_DENSE; place <= PLACE_PITCHED; place++) {
            if (on_host && test_device() == IMDFT_HOST)
                continue;
            imdft_mat *memory = guarded_input(values, place | on_host), *mat = test_empty_mat();
            REQUIRE_OK(imdft_mat_wrap(mat, memory->data, 4, 5, IMDFT_F32, 2, place == PLACE_DENSE ? 0 : memory->step));
            EXPECT(mat->device == memory->device && !mat->owner, "device %d, not %d", mat->device, memory->device);
            expect_equal(mat_values(mat), values);
            EXPECT_REFUSED(imdft_mat_wrap(mat, memory->data, 4, 5, IMDFT_F32, 2, 36), "36");
            EXPECT_REFUSED(imdft_mat_wrap(mat, NULL, 4, 5, IMDFT_F32, 2, 0), NULL);
        }
}

TEST(zero_fields_of_a_filled_in_matrix_mean_one_and_dense, ON_EVERY_BACKEND) {
    float from[6] = {0, 1, 2, 3, 4, 5}, to[6] = {0};
    imdft_mat src = {.data = from, .rows = 2, .cols = 3, .type = IMDFT_F32}, dst = src;
    dst.data = to;
    ck_assert(imdft_mat_is_continuous(&src));
    REQUIRE_OK(imdft_convert(test_ctx(), &src, &dst, 0, 1, 0));
    ck_assert_mem_eq(to, from, sizeof from);
}

TEST(inconsistent_matrices_are_refused, ON_EVERY_BACKEND) {
    static double memory[64];
    const struct {
        imdft_mat mat;
        const char *said;
    } wrong[] = {{{memory, .rows = 0, .cols = 3, .type = IMDFT_F32}, "0x3"},
                 {{memory, .rows = 2, .cols = -3, .type = IMDFT_F32}, "-3"},
                 {{memory, .rows = 2, .cols = 3, .channels = -1, .type = IMDFT_F32}, "-1"},
                 {{memory, .rows = 2, .cols = 3}, "type"},
                 {{memory, .step = 8, .rows = 2, .cols = 3, .type = IMDFT_F32}, "8"},
                 {{memory, .plane_step = 12, .rows = 2, .cols = 3, .planes = 2, .type = IMDFT_F32}, "12"},
                 {{memory, .rows = 2, .cols = 3, .type = IMDFT_F32, .device = -1}, NULL},
                 {{memory, .rows = 2, .cols = 3, .type = IMDFT_F32, .device = IMDFT_CUDA(63)}, NULL}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        test_case("matrix %zu", i);
        EXPECT_REFUSED(imdft_dft(test_ctx(), &wrong[i].mat, test_empty_mat(), NULL), wrong[i].said);
    }
}
