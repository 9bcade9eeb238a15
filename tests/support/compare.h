/* Error measures. Each records a failure that names the first bad element, and lets no NaN pass unless the
 * reference has one there. Shapes and types must agree. */
#ifndef IMDFT_TESTS_COMPARE_H
#define IMDFT_TESTS_COMPARE_H

#include "support/values.h"

/* The documented factor: 2e-6 for work in F32, 1e-13 in F64. */
double accuracy_of(imdft_type type);

/* No part of any element is off by more than `tolerance`. */
#define expect_near(got, wanted, tolerance) compare_elements(__FILE__, __LINE__, got, wanted, tolerance)
#define expect_equal(got, wanted) expect_near(got, wanted, 0)

/* The L2 norm of the difference, over that of `wanted`, is at most `bound`. */
#define expect_relative_l2(got, wanted, bound) compare_norms(__FILE__, __LINE__, got, wanted, bound)

#define expect_shape(got, wanted) compare_shapes(__FILE__, __LINE__, got, wanted)

double relative_l2_error(struct values got, struct values wanted);

bool compare_shapes(const char *file, int line, struct shape got, struct shape wanted);
bool compare_elements(const char *file, int line, struct values got, struct values wanted, double tolerance);
bool compare_norms(const char *file, int line, struct values got, struct values wanted, double bound);

#endif
