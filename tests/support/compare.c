#include "support/compare.h"

#include <math.h>
#include <stdio.h>

double accuracy_of(imdft_type type) {
    return type_is_double(type) ? 1e-13 : 2e-6;
}

bool compare_shapes(const char *file, int line, struct shape got, struct shape wanted) {
    if (shapes_equal(got, wanted))
        return true;
    test_record_failure(file, line, "got %s %s, expected %s %s", shape_text(got).text, imdft_type_name(got.type),
                        shape_text(wanted).text, imdft_type_name(wanted.type));
    return false;
}

static bool is_near(double got, double wanted, double tolerance) {
    return fabs(got - wanted) <= tolerance || got == wanted || (isnan(got) && isnan(wanted));
}

static struct position position_of(struct shape shape, size_t index) {
    size_t element = index / parts_of(shape.type), pixel = element / shape.channels, row = pixel / shape.cols;
    return (struct position){(int)(row / shape.rows), (int)(row % shape.rows), (int)(pixel % shape.cols),
                             (int)(element % shape.channels)};
}

/* Writes where the values differ by more than `tolerance`, and returns whether any do. */
static bool describe_differences(struct values got, struct values wanted, double tolerance, char *text, size_t size) {
    size_t count = values_count(got), bad = 0, first = 0, last = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_near(got.data[i], wanted.data[i], tolerance)) {
            first = bad++ ? first : i;
            last = i;
        }
    struct position from = position_of(got.shape, first), to = position_of(got.shape, last);
    snprintf(text, size,
             "%zu of %zu values of %s are off by over %.3g, from (plane %d, row %d, col %d, channel %d)%s: got %.10g, "
             "expected %.10g; to (%d, %d, %d, %d)",
             bad, count, shape_text(got.shape).text, tolerance, from.plane, from.row, from.col, from.channel,
             first % parts_of(got.shape.type) ? " im" : "", got.data[first], wanted.data[first], to.plane, to.row,
             to.col, to.channel);
    return bad > 0;
}

bool compare_elements(const char *file, int line, struct values got, struct values wanted, double tolerance) {
    char text[400];
    if (!compare_shapes(file, line, got.shape, wanted.shape))
        return false;
    if (!describe_differences(got, wanted, tolerance, text, sizeof text))
        return true;
    test_record_failure(file, line, "%s", text);
    return false;
}

double relative_l2_error(struct values got, struct values wanted) {
    double error = 0, norm = 0;
    for (size_t i = 0, count = values_count(got); i < count; i++) {
        error += (got.data[i] - wanted.data[i]) * (got.data[i] - wanted.data[i]);
        norm += wanted.data[i] * wanted.data[i];
    }
    return error == 0 ? 0 : sqrt(error / norm);
}

bool compare_norms(const char *file, int line, struct values got, struct values wanted, double bound) {
    if (!compare_shapes(file, line, got.shape, wanted.shape))
        return false;
    double error = relative_l2_error(got, wanted);
    if (error <= bound)
        return true;
    char text[400];
    bool has_outliers = describe_differences(got, wanted, bound * values_largest(wanted), text, sizeof text);
    test_record_failure(file, line, "relative L2 error %.3g is over %.3g; %s", error, bound,
                        has_outliers ? text : "no single value stands out");
    return false;
}
