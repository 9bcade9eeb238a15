/* Faults of transforms and spectra that users of other libraries have reported. */
#include "reported/patterns.h"
#include <math.h>

typedef imdft_status (*transform)(imdft_ctx *, const imdft_mat *, imdft_mat *, const imdft_dft_options *);

/* Into a guarded dst, after a call that leaves NaN in the scratch. */
static struct values result_of(transform call, const imdft_mat *src, imdft_dft_options options) {
    imdft_mat *spoilt = test_empty_mat();
    REQUIRE_OK(call(test_ctx(), guarded_output(shape_of(src), PLACE_ODD), spoilt, &options));
    imdft_mat *dst = guarded_output(shape_of(spoilt), PLACE_ODD);
    REQUIRE_OK(call(test_ctx(), src, dst, &options));
    return guarded_result(dst);
}

static imdft_mat *gapped(struct values values) {
    return guarded_input(values, PLACE_ODD);
}

static struct values checked_spectrum(const imdft_mat *src, imdft_dft_options options) {
    struct values got = result_of(imdft_dft, src, options);
    expect_relative_l2(got, reference_dft(mat_values(src), &options, FORWARD), accuracy_of(src->type));
    return got;
}

TEST(padding_adds_rows_as_well_as_columns, ON_EVERY_BACKEND) {
    imdft_mat *src = gapped(residues(4, 8, IMDFT_CF32));
    struct values taller = checked_spectrum(src, (imdft_dft_options){.rows = 6, .cols = 8});
    expect_pixel(taller, 0, 0, 208 + 208 * I, 1e-3);
    expect_pixel(taller, 1, 0, 18.6288 - 18.6288 * I, 1e-3);
    checked_spectrum(src, (imdft_dft_options){.rows = 4, .cols = 12});
    checked_spectrum(src, (imdft_dft_options){.rows = 6, .cols = 12});
    checked_spectrum(gapped(residues(512, 1024, IMDFT_CF32)), (imdft_dft_options){.rows = 768});
}

TEST(padded_transforms_multiply_to_the_full_convolution, ON_EVERY_BACKEND) {
    struct values image = residues(4, 6, IMDFT_F32), kernel = counting(3, 2);
    imdft_dft_options padded = {.rows = 6, .cols = 7};
    for (int run = 0; run < 2; run++) {
        imdft_mat *product = gapped(result_of(imdft_dft, gapped(image), padded));
        REQUIRE_OK(imdft_mul_and_scale_spectrums(
            test_ctx(), product, gapped(result_of(imdft_dft, gapped(kernel), padded)), product, 1.0 / 42, NULL));
        struct values got = result_of(imdft_idft_real, product, padded);
        expect_near(values_crop(got, 5, 0, 1, 7), ROW(80, 106, 67, 111, 119, 108, 36), 1e-3);
        expect_near(got, reference_convolve(image, kernel, &(imdft_convolve_options){.mode = IMDFT_MODE_FULL}), 1e-3);
    }
}

TEST(rows_are_scaled_by_their_length_not_the_area, ON_EVERY_BACKEND) {
    struct values src = values_as(ones(3, 5), IMDFT_CF32), wanted = values_zero(src.shape);
    for (int row = 0; row < 3; row++)
        *values_pixel(wanted, row, 0) = 1;
    expect_near(
        result_of(imdft_idft, gapped(src), (imdft_dft_options){.axes = IMDFT_AXES_ROWS, .scale = IMDFT_SCALE_N}),
        wanted, 1e-6);
}

TEST(the_full_layout_mirrors_rows_too, ON_EVERY_BACKEND) {
    struct values full =
        checked_spectrum(gapped(residues(3, 5, IMDFT_F32)), (imdft_dft_options){.layout = IMDFT_LAYOUT_FULL});
    expect_pixel(full, 1, 4, -5.0024 - 6.9051 * I, 2e-4);
    expect_pixel(full, 2, 1, -5.0024 + 6.9051 * I, 2e-4);
}

TEST(two_widths_share_one_half_spectrum_size, ON_EVERY_BACKEND) {
    for (int cols = 6; cols <= 7; cols++) {
        struct values image = residues(4, cols, IMDFT_F32),
                      half = checked_spectrum(gapped(image), (imdft_dft_options){0});
        expect_shape(half.shape, image_shape(4, 4, IMDFT_CF32));
        expect_near(result_of(imdft_idft_real, gapped(half), (imdft_dft_options){.cols = cols, .scale = IMDFT_SCALE_N}),
                    image, 1e-4);
    }
}

TEST_TABLE(packed_spectra_multiply_unpack_and_divide_back, ON_EVERY_BACKEND, 3) {
    static const int sizes[][2] = {{4, 6}, {5, 7}, {1, 6}, {6, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int rows = sizes[i][0], cols = sizes[i][1];
        struct values a = residues(rows, cols, IMDFT_F32), b = counting(rows, cols);
        b.data[0] = -(double)rows * cols * 8; /* leaves no bin of b near zero */
        imdft_dft_options packed = {.layout = (imdft_layout)_i, .rows = rows, .cols = cols},
                          full = {.layout = IMDFT_LAYOUT_FULL};
        imdft_mul_options options = {.layout = packed.layout};
        struct values first = result_of(imdft_dft, gapped(a), packed);
        imdft_mat *product = gapped(first), *second = gapped(result_of(imdft_dft, gapped(b), packed)),
                  *unpacked = test_empty_mat();
        REQUIRE_OK(imdft_mul_spectrums(test_ctx(), product, second, product, &options));
        REQUIRE_OK(imdft_convert_layout(test_ctx(), product, unpacked, IMDFT_LAYOUT_FULL, &packed));
        expect_relative_l2(
            mat_values(unpacked),
            reference_product(reference_dft(a, &full, FORWARD), reference_dft(b, &full, FORWARD), false, 1), 2e-6);
        REQUIRE_OK(imdft_div_spectrums(test_ctx(), product, second, product, 0, &options));
        expect_relative_l2(guarded_result(product), first, 2e-6);
    }
}

static struct values all(double complex value) {
    struct values values = values_zero(image_shape(3, 4, IMDFT_CF32));
    FOR_EACH_POSITION(at, values.shape)
        values_set(values, at, value);
    return values;
}

TEST(a_product_may_land_in_either_factor, ON_EVERY_BACKEND) {
    for (int number = 0; number < 4; number++) {
        imdft_mat *factors[] = {gapped(all(1 + 2 * I)), gapped(all(3 + 4 * I))}, *dst = factors[number % 2];
        REQUIRE_OK(
            imdft_mul_spectrums(test_ctx(), factors[0], factors[1], dst, &(imdft_mul_options){.conj_b = number / 2}));
        expect_equal(guarded_result(dst), all(number / 2 ? 11 + 2 * I : -5 + 10 * I));
    }
}

TEST(the_real_inverse_spares_its_spectrum, ON_EVERY_BACKEND) {
    struct values image = residues(6, 8, IMDFT_F32);
    imdft_mat *spectrum = guarded_input(checked_spectrum(gapped(image), (imdft_dft_options){0}), PLACE_DENSE);
    for (int run = 0; run < 2; run++) {
        imdft_mat *dst = guarded_output(image.shape, PLACE_DENSE);
        REQUIRE_OK(imdft_idft_real(test_ctx(), spectrum, dst, &(imdft_dft_options){.cols = 8, .scale = IMDFT_SCALE_N}));
        expect_near(guarded_result(dst), image, 1e-4);
        expect_unchanged(spectrum);
    }
}

TEST(a_spectrum_without_symmetry_inverts_as_in_numpy, ON_EVERY_BACKEND) {
    for (int length = 8192; length <= 16384; length *= 2) {
        struct values half = values_zero(image_shape(1, length / 2 + 1, IMDFT_CF32));
        half.data[0] = half.data[1] = length;
        expect_near(
            result_of(imdft_idft_real, gapped(half), (imdft_dft_options){.cols = length, .scale = IMDFT_SCALE_N}),
            ones(1, length), 2e-6);
    }
    struct values half = values_zero(image_shape(4, 4, IMDFT_CF32));
    *values_pixel(half, 1, 0) = 24;
    struct values got =
        result_of(imdft_idft_real, gapped(half), (imdft_dft_options){.cols = 6, .scale = IMDFT_SCALE_N});
    for (int col = 0; col < 6; col++)
        expect_near(reference_transpose(values_crop(got, 0, col, 4, 1)), ROW(1, 0, -1, 0), 2e-6);
}

TEST(a_view_need_not_be_aligned_to_a_complex_element, ON_EVERY_BACKEND) {
    for (int type = IMDFT_F32; type <= IMDFT_F64; type++) {
        struct values whole = residues(6, 7, (imdft_type)type);
        imdft_mat *parent = guarded_input(whole, PLACE_DENSE), *view = test_empty_mat();
        REQUIRE_OK(imdft_mat_roi(parent, view, 1, 0, 5, 7));
        struct values half = checked_spectrum(view, (imdft_dft_options){0});
        expect_pixel(half, 0, 0, 273, 1e-3);
        mat_store(view, values_zero(shape_of(view)));
        REQUIRE_OK(
            imdft_idft_real(test_ctx(), gapped(half), view, &(imdft_dft_options){.cols = 7, .scale = IMDFT_SCALE_N}));
        expect_near(guarded_result(parent), whole, 1e-4);
    }
}

TEST(a_pitched_view_is_not_read_as_dense, ON_EVERY_BACKEND) {
    for (int step_in_floats = 11; step_in_floats <= 16; step_in_floats += 5) {
        imdft_mat *view = test_empty_mat();
        REQUIRE_OK(
            imdft_mat_roi(guarded_output(image_shape(6, step_in_floats, IMDFT_F32), PLACE_DENSE), view, 0, 0, 6, 9));
        mat_store(view, residues(6, 9, IMDFT_F32));
        REQUIRE_OK(imdft_mat_roi(view, view, 1, 1, 4, 7));
        expect_pixel(checked_spectrum(view, (imdft_dft_options){0}), 0, 0, 197, 1e-3);
    }
}

TEST(cached_plans_are_told_apart, ON_EVERY_BACKEND) {
    for (int number = 0; number < 16; number++) {
        imdft_mat *src = guarded_input(residues(65, 65, number % 2 ? IMDFT_F64 : IMDFT_F32),
                                       number / 2 % 2 ? PLACE_PITCHED : PLACE_DENSE);
        checked_spectrum(src, (imdft_dft_options){.axes = number / 4 % 2 ? IMDFT_AXES_ROWS : IMDFT_AXES_2D});
    }
}

TEST(new_plans_do_not_make_memory_creep_up, ON_EVERY_BACKEND | LONG) {
    enum { SLACK = 64 << 20 };
    imdft_mat *row = gapped(ones(1, 3000)), *view = test_empty_mat(), *spectrum = test_empty_mat();
    REQUIRE_OK(imdft_ctx_set_memory_limit(test_ctx(), 1 << 22));
    size_t free_half_way = 0;
    watch_start(FAIL_NONE);
    for (int length = 1000; length < 3000; length++) {
        REQUIRE_OK(imdft_mat_roi(row, view, 0, 0, 1, length));
        REQUIRE_OK(imdft_dft(test_ctx(), view, spectrum, NULL));
        if (length == 2000)
            free_half_way = device_free_bytes();
    }
    int live = watch_stop().live;
    EXPECT(live < 1000, "%d blocks and plans are kept for 2000 lengths", live);
    EXPECT(device_free_bytes() + SLACK >= free_half_way, "free GPU memory fell from %zu to %zu (run this test alone)",
           free_half_way, device_free_bytes());
}

TEST(smooth_images_correlate_at_their_shift, ON_EVERY_BACKEND) {
    static const int centres[][2] = {{30, 28}, {33, 26}};
    imdft_mat *spectra[2], *peak = test_empty_mat();
    for (int i = 0; i < 2; i++) {
        struct values blob = values_zero(image_shape(64, 64, IMDFT_F64));
        FOR_EACH_POSITION(at, blob.shape)
            *values_at(blob, at) = exp(-(pow(at.row - centres[i][0], 2) + pow(at.col - centres[i][1], 2)) / 200);
        spectra[i] = gapped(checked_spectrum(gapped(blob), (imdft_dft_options){0}));
    }
    REQUIRE_OK(imdft_mul_spectrums(test_ctx(), spectra[1], spectra[0], spectra[1], &(imdft_mul_options){.conj_b = 1}));
    REQUIRE_OK(imdft_maximum(
        test_ctx(), gapped(result_of(imdft_idft_real, spectra[1], (imdft_dft_options){.cols = 64})), NULL, peak));
    expect_equal(mat_values(peak), values_as(ROW(3, 62), IMDFT_S32));
}
