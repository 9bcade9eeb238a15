/* The kernel makers, against weights worked out from their definitions. */
#include "support/support.h"
#include <math.h>

static struct values motion(double length, double degrees) {
    imdft_mat *kernel = test_empty_mat();
    REQUIRE_OK(imdft_kernel_motion(kernel, length, degrees));
    return mat_values(kernel);
}

static void expect_weights(struct values got, int rows, int cols, double divisor, const double *weights) {
    struct values wanted = values_from(image_shape(rows, cols, IMDFT_F64), weights);
    for (size_t i = 0; i < values_count(wanted); i++)
        wanted.data[i] /= divisor;
    expect_near(got, wanted, 1e-15);
}

TEST(gaussian_is_scipys, ON_CPU) {
    imdft_mat *kernel = test_empty_mat();
    REQUIRE_OK(imdft_kernel_gaussian(kernel, 1));
    /* scipy.ndimage.gaussian_filter1d of an impulse, at 0 and 4. */
    ck_assert_double_eq_tol(*values_pixel(mat_values(kernel), 4, 0), 0.39894346935609776 * 1.3383062461474175e-4,
                            1e-17);
    REQUIRE_OK(imdft_kernel_gaussian(kernel, 2.6));
    ck_assert_int_eq(kernel->rows, 21);
    REQUIRE_OK(imdft_kernel_gaussian(kernel, 2.625));
    ck_assert_int_eq(kernel->cols, 23);
    REQUIRE_OK(imdft_kernel_gaussian(kernel, 1e-300));
    expect_weights(mat_values(kernel), 1, 1, 1, LIST(1));
}

TEST(disk_and_box, ON_CPU) {
    imdft_mat *kernel = guarded_output(image_shape(3, 3, IMDFT_F64), PLACE_ODD);
    REQUIRE_OK(imdft_kernel_disk(kernel, 1));
    expect_weights(guarded_result(kernel), 3, 3, 5, LIST(0, 1, 0, 1, 1, 1, 0, 1, 0));
    REQUIRE_OK(imdft_kernel_disk(kernel, 1.5));
    expect_weights(guarded_result(kernel), 3, 3, 9, LIST(1, 1, 1, 1, 1, 1, 1, 1, 1));
    kernel = test_empty_mat();
    REQUIRE_OK(imdft_kernel_disk(kernel, 15));
    ck_assert_double_eq_tol(*values_pixel(mat_values(kernel), 0, 15), 1.0 / 709, 1e-17); /* Gauss's circle problem */
    REQUIRE_OK(imdft_kernel_box(kernel, 2));
    expect_weights(mat_values(kernel), 2, 2, 4, LIST(1, 1, 1, 1));
}

TEST(motion_along_axes_and_diagonals, ON_CPU) {
    expect_weights(motion(3, 0), 1, 3, 3, LIST(1, 1, 1));
    expect_weights(motion(4, 180), 1, 5, 4, LIST(0.5, 1, 1, 1, 0.5));
    expect_weights(motion(3, -270), 3, 1, 3, LIST(1, 1, 1));
    expect_weights(motion(3 * sqrt(2), 45), 3, 3, 3, LIST(0, 0, 1, 0, 1, 0, 1, 0, 0));
    expect_weights(motion(3 * sqrt(2), 135), 3, 3, 3, LIST(1, 0, 0, 0, 1, 0, 0, 0, 1));
    expect_weights(motion(1e-300, 30), 1, 1, 1, LIST(1));
}

/* A uniform line of length L has a variance of L^2 / 12 along it, and none across. */
TEST(motion_has_its_length_at_every_angle, ON_CPU) {
    for (int degrees = -180; degrees < 360; degrees += 7) {
        struct values kernel = motion(40, degrees);
        double sum = 0, along = 0, across = 0, angle = degrees * M_PI / 180;
        FOR_EACH_POSITION(at, kernel.shape) {
            int right = at.col - kernel.shape.cols / 2, up = kernel.shape.rows / 2 - at.row;
            double weight = *values_at(kernel, at);
            sum += weight;
            along += weight * pow(right * cos(angle) + up * sin(angle), 2);
            across += weight * pow(up * cos(angle) - right * sin(angle), 2);
        }
        EXPECT(fabs(sum - 1) < 1e-14 && fabs(sqrt(12 * along) - 40) < 0.1 && across < 0.25,
               "%d degrees: sum %g, length %g, variance across %g", degrees, sum, sqrt(12 * along), across);
    }
}

TEST(bad_sizes_are_refused, ON_CPU) {
    imdft_mat *kernel = test_empty_mat();
    EXPECT_REFUSED(imdft_kernel_gaussian(kernel, 0), "sigma is 0");
    EXPECT_REFUSED(imdft_kernel_gaussian(kernel, NAN), "sigma");
    EXPECT_REFUSED(imdft_kernel_disk(kernel, -1), "radius is -1");
    EXPECT_REFUSED(imdft_kernel_box(kernel, 0), "size is 0");
    EXPECT_REFUSED(imdft_kernel_box(NULL, 3), "kernel");
    EXPECT_REFUSED(imdft_kernel_motion(kernel, 3, INFINITY), "finite");
    EXPECT_STATUS(imdft_kernel_gaussian(kernel, INFINITY), IMDFT_ERROR_LIMIT, "16385");
    EXPECT_STATUS(imdft_kernel_disk(kernel, 8193), IMDFT_ERROR_LIMIT, "16387x16387");
    EXPECT_STATUS(imdft_kernel_motion(kernel, 1e308, 45), IMDFT_ERROR_LIMIT, "16385");
    watch_start(0);
    imdft_status status = imdft_kernel_box(kernel, 3);
    EXPECT(watch_stop().live == 0 && status == IMDFT_ERROR_MEMORY && !kernel->data, "a failed allocation went wrong");
}
