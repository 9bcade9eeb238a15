/* Moving, filling, converting and rearranging pixels. */
#include "reference/reference.h"
#include "support/support.h"
#include <math.h>

enum { TYPE_COUNT = IMDFT_CF64 };

static struct values sample(int type_number) {
    return values_random(stack_shape(2, 7, 35, 1 + type_number % 3, (imdft_type)(IMDFT_U8 + type_number)), type_number);
}

TEST_TABLE(copies_between_every_placement, ON_EVERY_BACKEND, TYPE_COUNT) {
    struct values values = sample(_i);
    for (int number = 0; number < PLACE_COUNT * PLACE_COUNT; number++) {
        int from = number % PLACE_COUNT | (number % 3 == 1 ? ON_HOST : 0);
        int to = number / PLACE_COUNT | (number % 5 < 2 ? ON_HOST : 0);
        test_case("places %d %d", from, to);
        imdft_mat *dst = guarded_output(values.shape, to);
        REQUIRE_OK(imdft_copy(test_ctx(), guarded_input(values, from), dst));
        expect_equal(guarded_result(dst), values);
    }
}

TEST(upload_and_download_allocate_on_the_other_side, ON_EVERY_BACKEND) {
    struct values values = sample(2);
    imdft_mat *host = guarded_input(values, PLACE_ODD | ON_HOST), *there = test_empty_mat(), *back = test_empty_mat();
    REQUIRE_OK(imdft_upload(test_ctx(), host, there));
    REQUIRE_OK(imdft_download(test_ctx(), there, back));
    ck_assert(there->device == test_device() && back->device == IMDFT_HOST && there->data != host->data);
    expect_equal(mat_values(back), values);
    REQUIRE_OK(imdft_upload(test_ctx(), back, back));
    ck_assert_int_eq(back->device, test_device());
    expect_equal(mat_values(back), values);
}

TEST(async_transfers_only_queue, ON_EVERY_BACKEND) {
    struct values values = values_random(stack_shape(1, 30, 41, 3, IMDFT_U16), 1);
    imdft_ctx *ctx = test_ctx();
    imdft_mat *from = test_empty_mat(), *there = guarded_output(values.shape, PLACE_ODD), *back = test_empty_mat();
    REQUIRE_OK(imdft_mat_create_pinned(ctx, from, 30, 41, IMDFT_U16, 3));
    REQUIRE_OK(imdft_mat_create_pinned(ctx, back, 30, 41, IMDFT_U16, 3));
    mat_store(from, values);
    watch_start(FAIL_NONE);
    EXPECT_OK(imdft_upload_async(ctx, from, there));
    EXPECT_OK(imdft_download_async(ctx, there, back));
    expect_nothing_watched(watch_stop());
    REQUIRE_OK(imdft_ctx_sync(ctx));
    expect_equal(mat_values(back), values);
    expect_equal(guarded_result(there), values);
    EXPECT_REFUSED(imdft_upload_async(ctx, from, test_empty_mat()), "dst");
    EXPECT_REFUSED(imdft_download_async(ctx, there, test_empty_mat()), "dst");
}

TEST(async_transfers_refuse_pageable_memory, ON_CUDA) {
    imdft_mat *host = guarded_input(sample(0), ON_HOST), *device = guarded_input(sample(0), PLACE_DENSE);
    EXPECT_REFUSED(imdft_upload_async(test_ctx(), host, device), "pinned");
    EXPECT_REFUSED(imdft_download_async(test_ctx(), device, host), "pinned");
}

TEST(make_continuous_copies_only_what_has_gaps, ON_EVERY_BACKEND) {
    struct values values = sample(4);
    for (int place = 0; place < 2 * PLACE_COUNT; place++) {
        imdft_mat *src = guarded_input(values, place % PLACE_COUNT | (place < PLACE_COUNT ? 0 : ON_HOST));
        imdft_mat *dst = owned_input(values_zero(values.shape));
        REQUIRE_OK(imdft_make_continuous(test_ctx(), src, dst));
        EXPECT(imdft_mat_is_continuous(dst) && dst->device == src->device &&
                   (dst->data == src->data) == imdft_mat_is_continuous(src),
               "place %d", place);
        expect_equal(mat_values(dst), values);
    }
    imdft_mat *view = owned_input(values);
    REQUIRE_OK(imdft_mat_roi(view, view, 1, 2, 3, 4));
    REQUIRE_OK(imdft_make_continuous(test_ctx(), view, view));
    ck_assert(imdft_mat_is_continuous(view));
    expect_equal(mat_values(view), values_crop(values, 1, 2, 3, 4));
}

static struct values mask_for(struct shape shape, int number) {
    return values_uniform(stack_shape(number % 2 ? shape.planes : 1, shape.rows, shape.cols,
                                      number / 2 % 2 ? shape.channels : 1, IMDFT_U8),
                          9, -200, 255);
}

TEST_TABLE(a_masked_copy_keeps_the_rest_or_zeroes_it, ON_EVERY_BACKEND, TYPE_COUNT) {
    struct values src = sample(_i), old = values_random(src.shape, 99), mask = mask_for(src.shape, _i);
    imdft_mat *source = guarded_input(src, PLACE_PITCHED), *where = guarded_input(mask, PLACE_ODD);
    for (int place = PLACE_ODD; place <= (PLACE_ODD | ON_HOST); place += ON_HOST) {
        imdft_mat *dst = guarded_input(old, place);
        REQUIRE_OK(imdft_copy_masked(test_ctx(), source, dst, where));
        expect_equal(guarded_result(dst), values_where(mask, src, old));
    }
    imdft_mat *fresh = test_empty_mat();
    REQUIRE_OK(imdft_copy_masked(test_ctx(), source, fresh, where));
    expect_equal(mat_values(fresh), values_where(mask, src, values_zero(src.shape)));
}

TEST_TABLE(fill_takes_a_value_for_all_or_for_each_channel, ON_EVERY_BACKEND, TYPE_COUNT) {
    static const double list[] = {2.5, -70000.1, 16777217, 0.1, 3.5, 300};
    struct values old = sample(_i), mask = mask_for(old.shape, _i);
    int channels = old.shape.channels, counts[] = {1, channels, channels * parts_of(old.shape.type)};
    for (int number = 0; number < 6; number++) {
        int count = counts[number % 3];
        test_case("%d values, round %d", count, number);
        struct values wanted = values_zero(old.shape);
        FOR_EACH_POSITION(at, old.shape)
            values_set(wanted, at,
                       count > channels ? list[2 * at.channel] + I * list[2 * at.channel + 1]
                                        : list[at.channel % count]);
        wanted = values_as(wanted, old.shape.type);
        imdft_mat *mat = guarded_input(old, number % PLACE_COUNT | (number >= 4 ? ON_HOST : 0));
        REQUIRE_OK(imdft_fill(test_ctx(), mat, list, count, number % 2 ? guarded_input(mask, PLACE_DENSE) : NULL));
        expect_equal(guarded_result(mat), number % 2 ? values_where(mask, wanted, old) : wanted);
    }
}

TEST_TABLE(every_pair_of_types_converts, ON_EVERY_BACKEND, TYPE_COUNT) {
    struct values src = sample(_i);
    imdft_mat *source = guarded_input(src, _i % PLACE_COUNT);
    for (int type = type_is_complex(src.shape.type) ? IMDFT_CF32 : IMDFT_U8; type <= IMDFT_CF64; type++)
        for (int scaled = 0; scaled < 2; scaled++) {
            /* A power of two, so that a fused multiply-add gives the same. */
            double scale = scaled ? (type_is_integer(src.shape.type) ? -0.5 : 512) : 1, offset = scaled ? 100.1 : 0;
            test_case("to %s, scale %g", imdft_type_name((imdft_type)type), scale);
            struct values wanted = reference_convert(src, (imdft_type)type, scale, offset);
            imdft_mat *dst = guarded_output(wanted.shape, type % PLACE_COUNT);
            REQUIRE_OK(imdft_convert(test_ctx(), source, dst, type == (int)src.shape.type ? 0 : (imdft_type)type, scale,
                                     offset));
            expect_equal(guarded_result(dst), wanted);
        }
    expect_unchanged(source);
}

TEST(integers_round_half_to_even_and_saturate, ON_EVERY_BACKEND) {
    enum { COUNT = 12 };
    static const double from[COUNT] = {0.5, 1.5, 2.5, -0.5, -1.5, 254.5, 255.5, NAN, INFINITY, -INFINITY, 3e9, 0x1p31};
    static const double to[][COUNT] = {{0, 2, 2, 0, 0, 254, 255, 0, 255, 0, 255, 255},
                                       {0, 2, 2, 0, 0, 254, 256, 0, 65535, 0, 65535, 65535},
                                       {0, 2, 2, 0, -2, 254, 256, 0, 32767, -32768, 32767, 32767},
                                       {0, 2, 2, 0, -2, 254, 256, 0, INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX}};
    for (int source = IMDFT_F32; source <= IMDFT_F64; source++)
        for (int type = IMDFT_U8; type <= IMDFT_S32; type++) {
            imdft_mat *src = guarded_input(values_from(image_shape(1, COUNT, (imdft_type)source), from), PLACE_DENSE);
            imdft_mat *dst = test_empty_mat();
            REQUIRE_OK(imdft_convert(test_ctx(), src, dst, (imdft_type)type, 1, 0));
            expect_equal(mat_values(dst), values_from(image_shape(1, COUNT, (imdft_type)type), to[type - IMDFT_U8]));
        }
}

TEST(s32_keeps_every_bit, ON_EVERY_BACKEND) {
    struct values src = values_uniform(image_shape(9, 9, IMDFT_S32), 1, INT32_MIN, INT32_MAX);
    imdft_mat *source = guarded_input(src, PLACE_DENSE), *dst = test_empty_mat();
    REQUIRE_OK(imdft_convert(test_ctx(), source, dst, 0, -1, 3));
    expect_equal(mat_values(dst), reference_convert(src, IMDFT_S32, -1, 3));
    REQUIRE_OK(imdft_transpose(test_ctx(), source, dst));
    expect_equal(mat_values(dst), reference_transpose(src));
    REQUIRE_OK(imdft_fftshift(test_ctx(), source, dst, IMDFT_AXES_2D));
    expect_equal(mat_values(dst), reference_shift(src, ALONG_ROWS | ALONG_COLS, FORWARD));
}

TEST_TABLE(transpose_out_of_place_and_in, ON_EVERY_BACKEND, TYPE_COUNT) {
    static const int sizes[][2] = {{1, 1}, {1, 40}, {40, 1}, {33, 33}, {65, 130}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct shape shape = sample(_i).shape;
        shape.rows = sizes[i][0];
        shape.cols = sizes[i][1];
        struct values src = values_random(shape, i), wanted = reference_transpose(src);
        imdft_mat *dst = guarded_output(wanted.shape, (int)i % PLACE_COUNT);
        REQUIRE_OK(imdft_transpose(test_ctx(), guarded_input(src, _i % PLACE_COUNT), dst));
        expect_equal(guarded_result(dst), wanted);
        imdft_mat *both = shape.rows == shape.cols ? guarded_input(src, PLACE_ODD) : owned_input(src);
        REQUIRE_OK(imdft_transpose(test_ctx(), both, both));
        expect_equal(mat_values(both), wanted);
    }
}

TEST_TABLE(pad_with_every_border, ON_EVERY_BACKEND, IMDFT_BORDER_WRAP + 1) {
    static const int widths[][4] = {{0, 0, 0, 0}, {1, 2, 3, 4}, {0, 23, 80, 0}};
    for (int number = 0; number < TYPE_COUNT; number++) {
        struct values src = number == 1 ? values_crop(sample(number), 0, 0, 1, 1) : sample(number);
        const int *by = widths[number % 3];
        test_case("sample %d", number);
        struct values wanted = reference_pad(src, by, (imdft_border)_i, 300.5);
        imdft_mat *dst = guarded_output(wanted.shape, number % PLACE_COUNT);
        REQUIRE_OK(imdft_pad(test_ctx(), guarded_input(src, PLACE_ODD), dst, by[0], by[1], by[2], by[3],
                             (imdft_border)_i, 300.5));
        expect_equal(guarded_result(dst), wanted);
    }
}

TEST_TABLE(split_and_merge_undo_each_other, ON_EVERY_BACKEND, TYPE_COUNT) {
    enum { MOST = TYPE_COUNT };
    struct shape shape = sample(_i).shape;
    shape.channels = MOST - _i;
    struct values src = values_random(shape, 1);
    imdft_mat parts[MOST] = {{0}}, *first = guarded_output(values_channel(src, 0).shape, PLACE_ODD | ON_HOST);
    parts[0] = *first;
    if (EXPECT_OK(imdft_split(test_ctx(), guarded_input(src, _i % PLACE_COUNT), parts, shape.channels))) {
        guarded_result(first);
        for (int channel = 0; channel < shape.channels; channel++)
            expect_equal(mat_values(&parts[channel]), values_channel(src, channel));
        imdft_mat *dst = guarded_output(shape, PLACE_ODD);
        EXPECT_OK(imdft_merge(test_ctx(), parts, shape.channels, dst));
        expect_equal(guarded_result(dst), src);
    }
    for (int channel = 0; channel < MOST; channel++)
        imdft_mat_release(&parts[channel]);
}

TEST(merge_takes_sources_of_several_channels, ON_EVERY_BACKEND) {
    struct values colour = sample(2), alpha = values_channel(values_random(colour.shape, 5), 0);
    imdft_mat parts[] = {*guarded_input(colour, PLACE_ODD), *guarded_input(alpha, PLACE_DENSE)},
              *dst = test_empty_mat();
    REQUIRE_OK(imdft_merge(test_ctx(), parts, 2, dst));
    ck_assert_int_eq(dst->channels, 4);
    for (int channel = 0; channel < 4; channel++)
        expect_equal(values_channel(mat_values(dst), channel), channel < 3 ? values_channel(colour, channel) : alpha);
}

TEST(a_split_may_replace_its_source, ON_EVERY_BACKEND) {
    struct values src = sample(2);
    imdft_mat parts[3] = {{0}};
    REQUIRE_OK(imdft_copy(test_ctx(), guarded_input(src, PLACE_DENSE), &parts[0]));
    bool done = EXPECT_OK(imdft_split(test_ctx(), &parts[0], parts, 3));
    for (int channel = 0; channel < 3; channel++) {
        if (done)
            expect_equal(mat_values(&parts[channel]), values_channel(src, channel));
        imdft_mat_release(&parts[channel]);
    }
}

TEST(wrong_requests_are_refused, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *rgb = guarded_output(stack_shape(1, 4, 5, 3, IMDFT_U8), PLACE_DENSE), *dst = test_empty_mat();
    imdft_mat *wider = guarded_output(image_shape(4, 6, IMDFT_U8), PLACE_DENSE);
    imdft_mat *spectrum = guarded_output(image_shape(4, 5, IMDFT_CF32), PLACE_DENSE);
    imdft_mat *grey = guarded_output(image_shape(4, 5, IMDFT_U8), PLACE_DENSE);
    static const double list[4];
    EXPECT_REFUSED(imdft_convert(ctx, spectrum, dst, IMDFT_F32, 1, 0), "cf32");
    EXPECT_REFUSED(imdft_convert(ctx, rgb, dst, (imdft_type)9, 1, 0), "9");
    EXPECT_REFUSED(imdft_copy_masked(ctx, rgb, dst, wider), "4x6");
    EXPECT_REFUSED(imdft_copy_masked(ctx, rgb, dst, spectrum), "cf32");
    EXPECT_REFUSED(imdft_copy_masked(ctx, grey, dst, rgb), "4x5x3");
    EXPECT_REFUSED(imdft_fill(ctx, rgb, list, 2, NULL), "2");
    EXPECT_REFUSED(imdft_fill(ctx, rgb, NULL, 1, NULL), "values");
    EXPECT_REFUSED(imdft_fill(ctx, rgb, list, 1, wider), "4x6");
    EXPECT_REFUSED(imdft_fill(ctx, dst, list, 1, NULL), "empty");
    EXPECT_REFUSED(imdft_pad(ctx, rgb, dst, 0, -1, 0, 0, 0, 0), "-1");
    EXPECT_REFUSED(imdft_pad(ctx, rgb, dst, 0, 0, 0, 0, (imdft_border)6, 0), "border");
    EXPECT_REFUSED(imdft_split(ctx, rgb, dst, 1), "3");
    EXPECT_REFUSED(imdft_merge(ctx, rgb, 0, dst), "0");
    EXPECT_REFUSED(imdft_merge(ctx, (imdft_mat[]){*rgb, *wider}, 2, dst), "4x6");
    EXPECT_REFUSED(imdft_merge(ctx, (imdft_mat[]){*rgb, *spectrum}, 2, dst), "cf32");
    EXPECT_REFUSED(imdft_split(ctx, rgb, (imdft_mat[]){*grey, *grey, *wider}, 3), "4x6");
    ck_assert_ptr_null(dst->data);
    expect_unchanged(rgb);
    expect_unchanged(grey);
}
