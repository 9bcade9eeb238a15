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

int paired_count(int a, int b) {
    return a == b || b == 1 ? a : a == 1 ? b : 0;
}

imdft_status check_real_type(imdft_type asked) {
    TRY(check_choice("type", (int)asked, IMDFT_CF64));
    if (type_is_complex(asked))
        return fail(IMDFT_ERROR_ARGUMENT, "type is %s, but the result must be real", imdft_type_name(asked));
    return IMDFT_OK;
}

struct real_types real_types_for(imdft_type source, imdft_type asked) {
    return (struct real_types){asked ? asked : real_type_for(source),
                               real_type_for(source == IMDFT_F64 ? source : asked)};
}

imdft_status choose_real_types(imdft_type source, imdft_type asked, struct real_types *types) {
    TRY(check_real_type(asked));
    *types = real_types_for(source, asked);
    return IMDFT_OK;
}
