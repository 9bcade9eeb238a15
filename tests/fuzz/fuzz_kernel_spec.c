#include "cli/kernel_spec.h"
#include "fuzz.h"
#include <math.h>

static void check_kernel(const imdft_mat *kernel) {
    const double *weights = kernel->data;
    size_t count = (size_t)kernel->rows * (size_t)kernel->cols;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        insist(weights[i] >= 0 && weights[i] == weights[count - 1 - i]);
        sum += weights[i];
    }
    insist(fabs(sum - 1) < 1e-9);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    struct kernel_spec spec;
    imdft_mat kernel = {0};
    /* Sizes in between are allowed, but too slow to make here. */
    if (text && kernel_spec_parse(text, &spec) == SPEC_IS_GOOD && (spec.values[0] < 30 || spec.values[0] > 30000)) {
        imdft_status status = kernel_spec_make(&spec, &kernel);
        insist(status == IMDFT_OK || status == IMDFT_ERROR_ARGUMENT || status == IMDFT_ERROR_LIMIT);
        if (status == IMDFT_OK)
            check_kernel(&kernel);
    }
    imdft_mat_release(&kernel);
    free(text);
    return 0;
}
