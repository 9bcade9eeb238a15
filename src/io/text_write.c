/* A real matrix as text that reads back to the same values. */
#include "core/elements.h"
#include "io/text.h"
#include <float.h>
#include <stdlib.h>

/* With no more digits than it takes to get the value back. */
static void write_value(struct output *output, double value, imdft_type type) {
    char text[32];
    for (int digits = type == IMDFT_F32 ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if ((type == IMDFT_F32 ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    output_write(output, text, strlen(text));
}

static imdft_status write_table(struct output *output, const imdft_mat *src, const char *separator) {
    locale_t previous;
    TRY(enter_c_locale(&previous));
    for (int row = 0; row < src->rows && !output->error; row++) {
        const uint8_t *elements = mat_row(src, row);
        for (int col = 0; col < src->cols; col++) {
            const char *after = col + 1 < src->cols ? separator : "\n";
            write_value(output, element_on_host(elements + col * imdft_type_size(src->type), src->type), src->type);
            output_write(output, after, strlen(after));
        }
    }
    leave_c_locale(previous);
    return output_check(output);
}

imdft_status write_csv(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    return write_table(output, src, src->cols == 2 ? ", " : ","); /* "0,25" alone could be one number */
}

imdft_status write_tsv(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    return write_table(output, src, "\t");
}

imdft_status write_txt(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    return write_table(output, src, " ");
}
