/* The kernel makers. Each gives a size and a weight for each place; one routine scales and stores them. */
#include "core/error.h"
#include "core/mat.h"
#include <imdft/kernels.h>
#include <math.h>
#include <string.h>

enum { LONGEST_SIDE = 16385 };

struct recipe {
    double rows, cols;
    double (*weight)(const struct recipe *recipe, double y, double x); /* from the centre; y runs down */
    double size;                                                       /* a sigma, a radius or half a length */
    double slope;
};

static double weight_at(const struct recipe *recipe, int row, int col) {
    return recipe->weight(recipe, row - (recipe->rows - 1) / 2, col - (recipe->cols - 1) / 2);
}

static void store_weights(const struct recipe *recipe, const imdft_mat *kernel) {
    double sum = 0;
    for (int row = 0; row < kernel->rows; row++) {
        double row_sum = 0;
        for (int col = 0; col < kernel->cols; col++)
            row_sum += weight_at(recipe, row, col);
        sum += row_sum;
    }
    for (int row = 0; row < kernel->rows; row++) {
        uint8_t *weights = mat_row(kernel, row);
        for (int col = 0; col < kernel->cols; col++) {
            double weight = weight_at(recipe, row, col) / sum;
            memcpy(weights + col * sizeof weight, &weight, sizeof weight);
        }
    }
}

static imdft_status make_kernel(struct recipe recipe, imdft_mat *kernel) {
    if (recipe.rows > LONGEST_SIDE || recipe.cols > LONGEST_SIDE)
        return fail(IMDFT_ERROR_LIMIT, "the kernel would be %.10gx%.10g, but a side is at most %d", recipe.rows,
                    recipe.cols, LONGEST_SIDE);
    struct shape shape = {1, (int)recipe.rows, (int)recipe.cols, 1, IMDFT_F64};
    bool fits = false;
    TRY(mat_check_result("kernel", kernel, shape, &fits));
    if (kernel->data && kernel->device != IMDFT_HOST)
        return fail(IMDFT_ERROR_ARGUMENT, "kernel is on a GPU: make it on the host, then upload");
    imdft_mat target;
    TRY(fits ? mat_check("kernel", kernel, &target) : mat_allocate(NULL, shape, MAT_CONTINUOUS, &target));
    store_weights(&recipe, &target);
    if (!fits)
        mat_replace(kernel, &target);
    return IMDFT_OK;
}

static imdft_status check_positive(const char *name, double value) {
    if (!(value > 0))
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %g, but must be above 0", name, value);
    return IMDFT_OK;
}

static double gaussian_weight(const struct recipe *recipe, double y, double x) {
    y /= recipe->size;
    x /= recipe->size;
    return exp(-(y * y + x * x) / 2);
}

imdft_status imdft_kernel_gaussian(imdft_mat *kernel, double sigma) {
    error_set_call("kernel_gaussian");
    TRY(check_positive("sigma", sigma));
    double side = 2 * floor(4 * sigma + 0.5) + 1;
    return make_kernel((struct recipe){side, side, gaussian_weight, .size = sigma}, kernel);
}

static double disk_weight(const struct recipe *recipe, double y, double x) {
    return y * y + x * x <= recipe->size * recipe->size;
}

imdft_status imdft_kernel_disk(imdft_mat *kernel, double radius) {
    error_set_call("kernel_disk");
    if (!(radius >= 0))
        return fail(IMDFT_ERROR_ARGUMENT, "radius is %g, but must be 0 or more", radius);
    double side = 2 * floor(radius) + 1;
    return make_kernel((struct recipe){side, side, disk_weight, .size = radius}, kernel);
}

static double box_weight(const struct recipe *recipe, double y, double x) {
    (void)recipe, (void)y, (void)x;
    return 1;
}

imdft_status imdft_kernel_box(imdft_mat *kernel, int size) {
    error_set_call("kernel_box");
    TRY(check_positive("size", size));
    return make_kernel((struct recipe){.rows = size, .cols = size, .weight = box_weight}, kernel);
}

/* ---- Motion: each step along the nearer axis weighs as much as the line covers of it, and shares that weight
 * between the two pixels that the line passes between. ---- */

static double flat_line_weight(const struct recipe *recipe, double across, double along) {
    double covered = fmin(1, recipe->size + 0.5 - fabs(along));
    return covered * fmax(0, 1 - fabs(across - along * recipe->slope));
}

static double steep_line_weight(const struct recipe *recipe, double y, double x) {
    return flat_line_weight(recipe, x, y);
}

/* So that the sine of 180 degrees, or the tangent of 45, adds no rows of almost nothing. */
static double snapped(double value) {
    return fabs(value - round(value)) < 1e-12 ? round(value) : value;
}

imdft_status imdft_kernel_motion(imdft_mat *kernel, double length, double degrees) {
    error_set_call("kernel_motion");
    TRY(check_positive("length", length));
    if (!isfinite(length) || !isfinite(degrees))
        return fail(IMDFT_ERROR_ARGUMENT, "length is %g and degrees is %g, but both must be finite", length, degrees);
    double angle = fmod(degrees, 180) * M_PI / 180;
    double right = cos(angle), down = -sin(angle);
    bool is_flat = fabs(right) >= fabs(down);

    struct recipe recipe = {.weight = is_flat ? flat_line_weight : steep_line_weight,
                            .size = fmax(0.5, length / 2 * fmax(fabs(right), fabs(down))),
                            .slope = snapped(is_flat ? down / right : right / down)};
    double along = ceil(snapped(recipe.size - 0.5));
    double across = ceil(snapped(along * fabs(recipe.slope)));
    recipe.rows = 2 * (is_flat ? across : along) + 1;
    recipe.cols = 2 * (is_flat ? along : across) + 1;
    return make_kernel(recipe, kernel);
}
