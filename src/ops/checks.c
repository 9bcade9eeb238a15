#include "ops/checks.h"

#include "core/error.h"
#include "core/mat.h"
#include "core/types.h"
#include <inttypes.h>
#include <limits.h>

imdft_status check_serves(const char *a_name, const imdft_mat *a, const char *b_name, const imdft_mat *b) {
    if (a->rows != b->rows || a->cols != b->cols || (b->channels != 1 && b->channels != a->channels) ||
        (b->planes != 1 && b->planes != a->planes))
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %s but %s is %s", a_name, shape_text(shape_of(a)).text, b_name,
                    shape_text(shape_of(b)).text);
    return IMDFT_OK;
}

imdft_status check_real(const char *name, const imdft_mat *mat) {
    if (type_is_complex(mat->type))
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %s, but must be real", name, imdft_type_name(mat->type));
    return IMDFT_OK;
}

imdft_status check_complex(const char *name, const imdft_mat *mat) {
    if (!type_is_complex(mat->type))
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %s, but must be complex", name, imdft_type_name(mat->type));
    return IMDFT_OK;
}

imdft_status check_length(const char *axis_name, int64_t length, int *checked) {
    if (length > INT_MAX)
        return fail(IMDFT_ERROR_LIMIT, "the result would have %" PRId64 " %s, but the most is %d", length, axis_name,
                    INT_MAX);
    *checked = (int)length;
    return IMDFT_OK;
}
