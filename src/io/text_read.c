/* A table of numbers as an F64 matrix. */
#include "io/text.h"
#include <math.h>
#include <stdlib.h>

/* The text is our own copy, so the number is mended and ended where it lies, for strtod. */
static imdft_status take_value(const struct input *input, size_t line, struct scanner piece, double *value) {
    struct quoted spelling = scan_quote(piece);
    char *start = (char *)piece.at, *end = (char *)piece.end;
    for (char *at = start; at < end; at++)
        if (*at == ',')
            *at = '.';
    char next = *end, *rest = NULL;
    *end = '\0';
    *value = strtod(start, &rest);
    if (*rest == '/')
        *value /= strtod(rest + 1, NULL);
    *end = next;
    if (!isfinite(*value) && (is_digit(end[-1]) || end[-1] == '.'))
        return malformed(input, "line %zu: \"%s\" is out of range", line, spelling.text);
    return IMDFT_OK;
}

static imdft_status fill(const struct input *input, struct scanner text, const struct text_layout *layout,
                         double *values) {
    for (struct lines lines = {.rest = text}; next_line(&lines);) {
        struct cell cell;
        while (lines.number >= layout->first_line && next_cell(&lines.line, &cell))
            for (struct scanner piece; next_piece(&cell.text, layout->commas_separate && !cell.is_quoted, &piece);)
                TRY(take_value(input, lines.number, piece, values++));
    }
    return IMDFT_OK;
}

static imdft_status read_table(const struct input *input, struct scanner text, imdft_mat *mat) {
    struct text_layout layout;
    TRY(survey_text(input, text, &layout));
    struct shape shape;
    TRY(input_shape(input, (uint64_t[AXIS_COUNT]){1, layout.rows, layout.cols, 1}, IMDFT_F64, &shape));
    TRY(input_allocate(input, shape, mat));
    locale_t previous;
    TRY(enter_c_locale(&previous));
    imdft_status status = fill(input, text, &layout, mat->data);
    leave_c_locale(previous);
    return status;
}

imdft_status read_text(const struct input *input, struct decoded *decoded) {
    char *text = NULL;
    size_t length = 0;
    TRY(text_to_ascii(input, &text, &length));
    imdft_status status = read_table(input, (struct scanner){text, text + length}, &decoded->mat);
    free(text);
    return status;
}
