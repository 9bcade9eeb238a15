/* Deconvolution against direct sums, and against the sharp scene that a blurred crop came from. */
#include "reference/reference.h"
#include "spectral/scene.h"
#include <math.h>
#include <string.h>

enum method { WIENER, RICHARDSON_LUCY, METHOD_COUNT };

/* `strength` is the noise or the iterations. */
static struct values restored(enum method method, struct values src, struct values kernel, double strength,
                              imdft_deconvolve_options options) {
    imdft_mat *image = guarded_input(src, PLACE_ODD), *weights = guarded_input(kernel, PLACE_ODD);
    imdft_mat *dst = guarded_output(with_type(src.shape, real_type_for(src.shape.type)), PLACE_ODD);
    REQUIRE_OK(method == WIENER ? imdft_wiener(test_ctx(), image, weights, dst, strength, &options)
                                : imdft_richardson_lucy(test_ctx(), image, weights, dst, (int)strength, &options));
    expect_unchanged(image);
    return guarded_result(dst);
}

static struct values normalised(struct values kernel) {
    return values_scaled(values_as(kernel, IMDFT_F64), 1 / (values_mean(kernel) * (double)values_count(kernel)), 0);
}

static const struct shape uneven_kernels[] = {
    {1, 4, 5, 1, IMDFT_U8}, {1, 3, 2, 1, IMDFT_F32}, {1, 18, 25, 1, IMDFT_F64}};

enum { BORDERS = IMDFT_BORDER_WRAP, SMALL_CASES = COUNT_OF(uneven_kernels) * BORDERS };

/* A random image, and a blur by direct sums. */
struct small_case {
    struct values y, kernel;
    imdft_deconvolve_options options;
};

static struct small_case small_case(int index) {
    return (struct small_case){values_uniform(image_shape(7, 15, IMDFT_F64), 1, 1, 100),
                               values_uniform(uneven_kernels[index / BORDERS], 2, 0, 9),
                               {.border = 1 + index % BORDERS, .border_value = 20}};
}

static struct values blurred(struct small_case small, struct values x, double border_value) {
    imdft_convolve_options options = {.border = small.options.border, .border_value = border_value};
    return reference_convolve(x, normalised(small.kernel), &options);
}

/* Row i is what the blur makes of pixel i alone. */
static struct values blur_matrix(struct small_case small) {
    int count = (int)values_count(small.y);
    struct values matrix = values_zero(image_shape(count, count, IMDFT_F64));
    for (int i = 0; i < count; i++) {
        struct values impulse = values_zero(small.y.shape);
        impulse.data[i] = 1;
        memcpy(values_pixel(matrix, i, 0), blurred(small, impulse, 0).data, count * sizeof(double));
    }
    return matrix;
}

static struct values gathered(struct values matrix, struct values image) {
    struct values result = values_zero(image.shape);
    FOR_EACH_POSITION(at, matrix.shape)
        result.data[at.row] += *values_at(matrix, at) * image.data[at.col];
    return result;
}

/* The slope of |blur(x) - y|^2 + noise |x - mean|^2 is 0, but for the constant that restores the mean. */
TEST_TABLE(wiener_solves_the_normal_equations, ON_EVERY_BACKEND, SMALL_CASES) {
    struct small_case small = small_case(_i);
    double noise = small.options.border == IMDFT_BORDER_WRAP ? 0.001 : 1, mean = values_mean(small.y);
    struct values x = restored(WIENER, small.y, small.kernel, noise, small.options), matrix = blur_matrix(small);
    struct values misfit = blurred(small, x, small.options.border_value);
    for (size_t i = 0; i < values_count(x); i++)
        misfit.data[i] -= small.y.data[i];
    struct values slope = gathered(matrix, misfit);
    for (size_t i = 0; i < values_count(x); i++)
        slope.data[i] += noise * (x.data[i] - mean);
    struct values of_one = values_scaled(gathered(matrix, blurred(small, values_constant(x.shape, 1), 0)), 1, noise);
    expect_near(slope, values_scaled(of_one, values_mean(slope) / values_mean(of_one), 0), 1e-8);
    EXPECT(fabs(values_mean(x) - mean) < 1e-11, "the mean is %g, not %g", values_mean(x), mean);
}

TEST_TABLE(richardson_lucy_takes_the_textbook_steps, ON_EVERY_BACKEND, SMALL_CASES) {
    enum { STEPS = 5 };
    struct small_case small = small_case(_i);
    struct values matrix = blur_matrix(small), x = values_constant(small.y.shape, values_mean(small.y));
    struct values weights = gathered(matrix, values_constant(x.shape, 1));
    for (int step = 0; step < STEPS; step++) {
        struct values ratio = blurred(small, x, small.options.border_value);
        for (size_t i = 0; i < values_count(x); i++)
            ratio.data[i] = small.y.data[i] / ratio.data[i];
        struct values factor = gathered(matrix, ratio);
        for (size_t i = 0; i < values_count(x); i++)
            x.data[i] *= factor.data[i] / weights.data[i];
    }
    expect_near(restored(RICHARDSON_LUCY, small.y, small.kernel, STEPS, small.options),
                values_scaled(x, values_mean(small.y) / values_mean(x), 0), 1e-9);
}

TEST(richardson_lucy_sharpens_a_star_on_black, ON_EVERY_BACKEND) {
    struct values star = values_zero(image_shape(16, 16, IMDFT_F64)),
                  box = values_constant(image_shape(3, 3, IMDFT_U8), 1);
    for (int i = 0; i < 9; i++)
        *values_pixel(star, 7 + i / 3, 7 + i % 3) = 1;
    for (imdft_type type = IMDFT_F32; type <= IMDFT_F64; type++) {
        for (imdft_border border = IMDFT_BORDER_DEFAULT; border <= IMDFT_BORDER_WRAP; border++) {
            test_case("%s, border %d", imdft_type_name(type), border);
            struct values sharp =
                restored(RICHARDSON_LUCY, values_as(star, type), box, 10, (imdft_deconvolve_options){.border = border});
            EXPECT(fabs(values_mean(sharp) * 256 - 9) < 1e-5, "the sum is %g", values_mean(sharp) * 256);
            EXPECT(fabs(*values_pixel(sharp, 8, 8) - 8.4843) < 1e-4, "the peak is %g", *values_pixel(sharp, 8, 8));
        }
    }
}

/* A kernel this large goes through transforms, whose rounding errors cover the black. */
TEST_TABLE(a_black_background_stays_finite, ON_EVERY_BACKEND, METHOD_COUNT) {
    struct values kernel = values_uniform(image_shape(31, 31, IMDFT_F32), 1, 0, 1);
    struct values sky = values_zero(image_shape(96, 96, IMDFT_F32));
    double strength = _i == WIENER ? 1e-4 : 40;
    expect_equal(restored(_i, sky, kernel, strength, (imdft_deconvolve_options){0}), sky);
    *values_pixel(sky, 40, 50) = 1e4;
    struct values seen =
        values_as(reference_convolve(sky, normalised(kernel), &(imdft_convolve_options){0}), IMDFT_F32);
    struct values sharp = restored(_i, seen, kernel, strength, (imdft_deconvolve_options){0});
    EXPECT(fabs(values_mean(sharp) / values_mean(sky) - 1) < 1e-4, "the mean is %g", values_mean(sharp));
    EXPECT(*values_pixel(sharp, 40, 50) > 5e3, "the star is %g", *values_pixel(sharp, 40, 50));
    for (size_t i = 0; i < values_count(sharp) && _i == RICHARDSON_LUCY; i++)
        REQUIRE(sharp.data[i] >= 0, "element %zu is %g", i, sharp.data[i]);
}

/* A line across, a diagonal, and an even, lopsided patch. */
static struct values camera_blur(int index) {
    if (index == 2)
        return values_uniform(image_shape(8, 10, IMDFT_F64), 3, 0, 1);
    struct values kernel = values_zero(image_shape(index == 0 ? 1 : 13, 13, IMDFT_F64));
    for (int i = 0; i < 13; i++)
        *values_pixel(kernel, i * index, i) = 1;
    return kernel;
}

/* As in a photograph, the blur brings in light from outside. Ringing would make the edges worse than before. */
TEST_TABLE(edges_get_sharper_and_the_mean_stays, ON_EVERY_BACKEND, 3 * METHOD_COUNT) {
    enum { SIZE = 96, CUT = 10 };
    enum method method = _i % METHOD_COUNT;
    struct values kernel = camera_blur(_i / METHOD_COUNT);
    struct values world = scene_draw((struct scene){.seed = 7, .softness = 1}, SIZE + 2 * CUT, SIZE + 2 * CUT);
    struct values truth = values_crop(world, CUT, CUT, SIZE, SIZE);
    world = reference_convolve(world, normalised(kernel), &(imdft_convolve_options){0});
    struct values photo = values_as(values_crop(world, CUT, CUT, SIZE, SIZE), IMDFT_U8);

    struct values sharp = restored(method, photo, kernel, method == WIENER ? 0.003 : 40, (imdft_deconvolve_options){0});
    double before = scene_edge_error(photo, truth, 8), after = scene_edge_error(sharp, truth, 8);
    EXPECT(after < 0.8 * before, "near the edges the error went from %g to %g", before, after);
    before = scene_edge_error(photo, truth, SIZE), after = scene_edge_error(sharp, truth, SIZE);
    EXPECT(after < 0.7 * before, "the error went from %g to %g", before, after);
    EXPECT(fabs(values_mean(sharp) - values_mean(photo)) < 1e-4, "the mean is %g, not %g", values_mean(sharp),
           values_mean(photo));
}

TEST(wiener_does_not_ring_at_low_noise, ON_EVERY_BACKEND) {
    struct values world = scene_draw((struct scene){.seed = 7, .softness = 1}, 108, 108), kernel = camera_blur(1);
    struct values truth = values_crop(world, 6, 6, 96, 96);
    imdft_convolve_options valid = {.mode = IMDFT_MODE_VALID};
    struct values photo = values_as(reference_convolve(world, normalised(kernel), &valid), IMDFT_F32);
    for (int digits = 3; digits <= 6; digits++) {
        struct values sharp = restored(WIENER, photo, kernel, pow(10, -digits), (imdft_deconvolve_options){0});
        double before = scene_edge_error(photo, truth, 8), after = scene_edge_error(sharp, truth, 8);
        EXPECT(after < 0.8 * before, "at noise 1e-%d, the edges' error went from %g to %g", digits, before, after);
    }
}

TEST_TABLE(a_named_border_does_not_ring, ON_EVERY_BACKEND | SMOKE, METHOD_COUNT) {
    struct values truth = scene_draw((struct scene){.seed = 7, .softness = 1}, 96, 96), kernel = camera_blur(1);
    for (imdft_border border = IMDFT_BORDER_CONSTANT; border <= IMDFT_BORDER_WRAP; border++) {
        imdft_convolve_options blur = {.border = border, .border_value = 90};
        struct values seen = values_as(reference_convolve(truth, normalised(kernel), &blur), IMDFT_U8);
        struct values sharp = restored(_i, seen, kernel, _i == WIENER ? 0.003 : 40,
                                       (imdft_deconvolve_options){.border = border, .border_value = 90});
        double before = scene_edge_error(seen, truth, 8), after = scene_edge_error(sharp, truth, 8);
        EXPECT(after < 0.9 * before, "with border %d, the edges' error went from %g to %g", border, before, after);
    }
}

static struct values one_signal(struct values values, int plane, int channel) {
    return values_channel(values_plane(values, plane), channel);
}

static const struct shape batches[][2] = {
    {{2, 11, 14, 3, IMDFT_F64}, {1, 3, 4, 3, IMDFT_F64}},
    {{2, 11, 1, 2, IMDFT_F64}, {2, 3, 1, 1, IMDFT_F64}},
    {{2, 1, 1, 2, IMDFT_F64}, {1, 3, 3, 1, IMDFT_F64}},
};

TEST_TABLE(each_signal_is_restored_alone, ON_EVERY_BACKEND, COUNT_OF(batches) * METHOD_COUNT) {
    enum method method = _i % METHOD_COUNT;
    double strength = method == WIENER ? 0.05 : 3;
    struct values src = values_uniform(batches[_i / METHOD_COUNT][0], 1, 0, 9);
    struct values kernel = values_uniform(batches[_i / METHOD_COUNT][1], 2, 0, 1);
    struct values all = restored(method, src, kernel, strength, (imdft_deconvolve_options){0});
    FOR_EACH_POSITION(at, ((struct shape){src.shape.planes, 1, 1, src.shape.channels, 0}))
        expect_near(one_signal(all, at.plane, at.channel),
                    restored(method, one_signal(src, at.plane, at.channel), one_signal(kernel, at.plane, at.channel),
                             strength, (imdft_deconvolve_options){0}),
                    1e-6);
}

static imdft_mat *host_kernel(double first, double second) {
    return guarded_input(values_from(image_shape(1, 2, IMDFT_F64), (double[]){first, second}), PLACE_DENSE | ON_HOST);
}

TEST(refuses_what_cannot_be_undone, ON_EVERY_BACKEND) {
    imdft_ctx *ctx = test_ctx();
    imdft_mat *src = guarded_input(values_zero(image_shape(4, 5, IMDFT_F32)), PLACE_DENSE), *good = host_kernel(1, 1);
    imdft_mat *colour = guarded_input(values_constant((struct shape){1, 3, 3, 3, IMDFT_F32}, 1), PLACE_DENSE);
    imdft_mat *dst = guarded_output(image_shape(4, 5, IMDFT_F32), PLACE_DENSE);
    EXPECT_REFUSED(imdft_wiener(ctx, src, host_kernel(1, -1), dst, 0.01, NULL), "sums to 0");
    EXPECT_REFUSED(imdft_wiener(ctx, src, host_kernel(1, NAN), dst, 0.01, NULL), "finite");
    EXPECT_REFUSED(imdft_wiener(ctx, src, colour, dst, 0.01, NULL), "3x3x3");
    EXPECT_REFUSED(imdft_wiener(ctx, src, good, dst, -1, NULL), "noise is -1");
    EXPECT_REFUSED(imdft_wiener(ctx, src, good, dst, 1, &(imdft_deconvolve_options){.reserved[11] = 1}), "reserved");
    EXPECT_REFUSED(imdft_richardson_lucy(ctx, src, host_kernel(3, -1), dst, 5, NULL), "-1 at row 0, col 1");
    EXPECT_REFUSED(imdft_richardson_lucy(ctx, src, host_kernel(0, 0), dst, 5, NULL), "sums to 0");
    EXPECT_REFUSED(imdft_richardson_lucy(ctx, src, good, dst, 0, NULL), "iterations is 0");
    EXPECT_REFUSED(imdft_richardson_lucy(ctx, src, good, dst, 1, &(imdft_deconvolve_options){.border = 6}), "border");
    expect_unchanged(dst);
}
