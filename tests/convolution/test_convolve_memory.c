/* Convolution within a memory limit, of host images in bands, and what it holds meanwhile. */
#include "convolution/convolution_case.h"
#include "core/context.h"
#include "core/store.h"
#include <string.h>

enum { MIB = 1 << 20 };

/* The whole result is compared, so every seam is. */
static void check_within(size_t limit, const struct convolution *convolution) {
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), limit));
    convolution_check_every_algorithm(test_ctx(), convolution);
    EXPECT(store_bytes_held(test_ctx()) <= limit, "%zu bytes are held under a limit of %zu",
           store_bytes_held(test_ctx()), limit);
}

TEST_TABLE(device_images_are_taken_in_pieces, ON_EVERY_BACKEND, 3) {
    static const int sizes[] = {5, 31, 100};
    struct convolution_case given = vary_convolution(plain_convolution(900, 1100, sizes[_i], sizes[_i]), _i);
    struct convolution convolution = convolution_prepare(given);
    check_within((size_t)(_i + 1) * MIB, &convolution);
}

/* The spectra of the 11 kernels take over twice the limit. One image, then one for each kernel. */
TEST_TABLE(a_bank_whose_spectra_do_not_fit_goes_in_parts, ON_EVERY_BACKEND | SMOKE, 4) {
    struct convolution_case given = vary_convolution(plain_convolution(70, 90, 150, 150), _i);
    given.kernel.planes = 11;
    given.src.planes = _i % 2 ? given.kernel.planes : 1;
    given.kernel_place &= ~ON_HOST;
    given.through_convolver = false;
    given.options.method = _i / 2 ? IMDFT_METHOD_FFT : IMDFT_METHOD_AUTO;
    struct convolution convolution = convolution_prepare(given);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), MIB));
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    EXPECT(!strstr(imdft_ctx_last_algorithm(test_ctx()), "direct"), "it fell back to the direct sum");
    convolution_expect(&convolution, guarded_result(convolution.dst));
    watch_start(FAIL_NONE);
    EXPECT_OK(convolution_run(test_ctx(), &convolution));
    expect_nothing_watched(watch_stop());
}

/* Parts of one kernel's planes must not be taken for each other in the cache. */
TEST_TABLE(a_convolvers_bank_in_parts_with_every_algorithm, ON_EVERY_BACKEND, 3) {
    struct convolution_case given = vary_convolution(plain_convolution(100, 300, 20, 20), _i);
    given.kernel.planes = 37;
    given.src.channels = 1 + _i;
    given.kernel.channels = _i == 2 ? given.src.channels : 1;
    given.through_convolver = true;
    struct convolution convolution = convolution_prepare(given);
    check_within((size_t)(_i + 1) * MIB, &convolution);
}

static const struct convolution_case banded[] = {
    {{1, 1500, 700, 1, IMDFT_F32}, {1, 15, 15, 1, IMDFT_F32}, .options.mode = IMDFT_MODE_SAME},
    {{1, 2500, 1300, 1, IMDFT_U8}, {1, 63, 63, 1, IMDFT_F32}, .options.type = IMDFT_U8},
    {{1, 1300, 500, 3, IMDFT_U8}, {1, 8, 5, 3, IMDFT_F32}, .options = {.type = IMDFT_U8, .origin_row = 3}},
    {{1, 1500, 700, 1, IMDFT_F32}, {1, 30, 3, 1, IMDFT_F32}, .options.mode = IMDFT_MODE_FULL},
    {{1, 1500, 700, 1, IMDFT_U16}, {1, 20, 20, 1, IMDFT_F32}, .options.origin_row = -10},
    {{3, 700, 400, 1, IMDFT_F32}, {3, 9, 9, 1, IMDFT_F32}, .options.mode = IMDFT_MODE_VALID},
    {{1, 900, 400, 1, IMDFT_F64}, {2, 7, 7, 1, IMDFT_F64}, .options.mode = IMDFT_MODE_SAME},
    {{1, 5, 300000, 1, IMDFT_F32}, {1, 7, 3, 1, IMDFT_F32}, .options.mode = IMDFT_MODE_SAME}};

TEST_TABLE(host_images_larger_than_the_limit, ON_CUDA, COUNT_OF(banded)) {
    struct convolution_case given = vary_convolution(banded[_i], _i);
    given.src_place |= ON_HOST;
    given.dst_place |= ON_HOST;
    struct convolution convolution = convolution_prepare(given);
    check_within((size_t)2 * MIB, &convolution);
}

static struct convolution_case random_host_case(struct random *random, imdft_border border, imdft_mode mode) {
    static const imdft_type types[] = {IMDFT_U8, IMDFT_U16, IMDFT_F32, IMDFT_F32, IMDFT_F64};
    int thin = random_int(random, 24, 60), lengthy = random_int(random, 1500, 3000), form = random_int(random, 0, 2);
    const int sizes[][2] = {{thin, lengthy}, {lengthy, thin}, {301, 333}};
    struct convolution_case given = plain_convolution(sizes[form][0], sizes[form][1], 0, 0);
    given.kernel.rows = random_int(random, 1, 24);
    given.kernel.cols = random_int(random, 1, 24);
    given = vary_convolution(given, random_int(random, 0, 1000));
    given.src.type = given.options.type = types[random_int(random, 0, COUNT_OF(types) - 1)];
    given.src.channels = random_one_in(random, 3) ? 3 : 1;
    given.src.planes = random_one_in(random, 3) ? 3 : 1;
    given.kernel.planes = random_one_in(random, 3) ? 3 : 1;
    given.options.border = border;
    given.options.mode = mode;
    if (mode == IMDFT_MODE_SAME) {
        given.options.origin_row = random_int(random, -(given.kernel.rows / 2), (given.kernel.rows - 1) / 2);
        given.options.origin_col = random_int(random, -(given.kernel.cols / 2), (given.kernel.cols - 1) / 2);
    }
    int on_device = random_int(random, 0, 5);
    given.src_place |= on_device == 0 ? 0 : ON_HOST;
    given.dst_place |= on_device == 1 ? 0 : ON_HOST;
    return given;
}

/* Limits so low that bands are cut across the cols and the planes too. */
TEST_TABLE(bands_with_every_border_and_mode, ON_CUDA, 5 * 3) {
    struct random random = {(uint64_t)_i};
    for (size_t limit = MIB / 8; limit <= MIB; limit *= 2) {
        int mark = test_mark();
        struct convolution convolution = convolution_prepare(
            random_host_case(&random, (imdft_border)(IMDFT_BORDER_CONSTANT + _i % 5), (imdft_mode)(_i / 5)));
        check_within(limit, &convolution);
        test_unwind(mark);
    }
}

TEST_TABLE(one_side_on_the_host, ON_CUDA | SMOKE, 2) {
    struct convolution_case given = vary_convolution(plain_convolution(600, 300, 6, 7), 3 + _i);
    *(_i ? &given.src_place : &given.dst_place) |= ON_HOST;
    struct convolution convolution = convolution_prepare(given);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), MIB / 2));
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    convolution_expect(&convolution, guarded_result(convolution.dst));
}

TEST_TABLE(pinned_images_in_bands, ON_CUDA, 5) {
    struct convolution_case given = vary_convolution(plain_convolution(1400, 600, 15, 15), _i);
    struct convolution convolution = convolution_prepare(given);
    imdft_mat *src = test_empty_mat(), *dst = test_empty_mat();
    REQUIRE_OK(imdft_mat_create_pinned(test_ctx(), src, given.src.rows, given.src.cols, IMDFT_F32, 1));
    REQUIRE_OK(imdft_mat_create_pinned(test_ctx(), dst, given.src.rows, given.src.cols, IMDFT_F32, 1));
    mat_store(src, convolution.src_values);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), MIB));
    REQUIRE_OK(imdft_convolve(test_ctx(), src, convolution.kernel, dst, &given.options));
    convolution_expect(&convolution, mat_values(dst));
}

TEST(a_host_image_may_be_its_own_dst, ON_EVERY_BACKEND) {
    struct convolution_case given = plain_convolution(700, 300, 21, 5);
    given.src_place = PLACE_PITCHED | ON_HOST;
    struct convolution convolution = convolution_prepare(given);
    REQUIRE_OK(imdft_convolve(test_ctx(), convolution.src, convolution.kernel, convolution.src, NULL));
    convolution_expect(&convolution, guarded_result(convolution.src));
}

TEST(a_limit_that_nothing_fits_is_an_error_and_then_forgotten, ON_EVERY_BACKEND) {
    struct convolution_case given = plain_convolution(300, 300, 101, 101);
    given.options.method = IMDFT_METHOD_FFT;
    struct convolution convolution = convolution_prepare(given);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), 1000));
    EXPECT_STATUS(convolution_run(test_ctx(), &convolution), IMDFT_ERROR_LIMIT, "limit");
    expect_unchanged(convolution.dst);
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), 0));
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    convolution_expect(&convolution, guarded_result(convolution.dst));
}

TEST(tiles_need_no_scratch_of_the_images_size, ON_EVERY_BACKEND) {
    int side = by_backend(2048, 4096);
    for (int channels = 1; channels <= 3; channels += 2) {
        imdft_type type = channels == 1 ? IMDFT_F32 : IMDFT_U8;
        imdft_mat *src = test_empty_mat(), *dst = test_empty_mat();
        REQUIRE_OK(imdft_mat_create(test_ctx(), src, side, side, type, channels));
        REQUIRE_OK(imdft_fill(test_ctx(), src, &(double){1}, 1, NULL));
        for (int size = 3; size <= 31; size += 14) {
            imdft_mat *kernel = guarded_input(values_random(image_shape(size, size, IMDFT_F32), 1), PLACE_DENSE);
            REQUIRE_OK(imdft_ctx_set_threads(test_ctx(), 2));
            REQUIRE_OK(imdft_ctx_trim(test_ctx()));
            REQUIRE_OK(imdft_convolve(test_ctx(), src, kernel, dst, &(imdft_convolve_options){.type = type}));
            size_t held = store_bytes_held(test_ctx());
            EXPECT(held < (size_t)side * side, "%s holds %zu bytes for kernel %d on %s",
                   imdft_ctx_last_algorithm(test_ctx()), held, size, imdft_type_name(type));
        }
    }
}

struct progress_log {
    int reports;
    double last;
};

static void log_progress(double fraction, void *user) {
    struct progress_log *log = user;
    EXPECT(fraction >= log->last && fraction <= 1, "progress went from %g to %g", log->last, fraction);
    log->last = fraction;
    log->reports++;
}

TEST(progress_rises_to_one, ON_EVERY_BACKEND) {
    struct convolution_case given = plain_convolution(1500, 1000, 15, 15);
    given.src_place = given.dst_place = ON_HOST;
    struct convolution convolution = convolution_prepare(given);
    struct progress_log log = {0};
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), (size_t)2 * MIB));
    REQUIRE_OK(imdft_ctx_set_threads(test_ctx(), 1));
    REQUIRE_OK(imdft_ctx_set_progress(test_ctx(), log_progress, &log));
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    EXPECT(log.reports > 1 && log.last == 1, "%d reports, the last of them %g", log.reports, log.last);

    log = (struct progress_log){0};
    REQUIRE_OK(imdft_ctx_set_progress(test_ctx(), NULL, NULL));
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    EXPECT(log.reports == 0, "it went on reporting");
}
