/* Tables of numbers as text. Reading goes: bytes to plain text, lines to cells, a survey of the cells, values. */
#ifndef IMDFT_IO_TEXT_H
#define IMDFT_IO_TEXT_H

#include "io/formats.h"
#include "io/scanner.h"
#include <locale.h>

/* ---- text_encoding.c ---- */

/* ASCII with '\n' line ends and a terminator, in new memory: release it with free. Refuses binary files. */
imdft_status text_to_ascii(const struct input *input, char **text, size_t *length);

/* ---- text_cells.c ---- */

struct lines {
    struct scanner rest;
    size_t number;       /* of the current line, from 1 */
    struct scanner line; /* without its comment */
};

/* Moves to the next line that has a cell. */
bool next_line(struct lines *lines);

/* What stands between two values. Spaces round a comma or semicolon do not count. */
enum separator { BY_SPACE = 1, BY_COMMA = 2, BY_SEMICOLON = 4 };

/* Text between separators. A comma with a digit on each side stays inside, as it may be a decimal comma. */
struct cell {
    struct scanner text;
    bool is_quoted;
    /* The rest is about the gap before it. */
    enum separator separator;
    size_t delimiters; /* commas and semicolons */
    bool follows_space;
};

bool next_cell(struct scanner *line, struct cell *cell);

/* Takes a cell's text up to its next comma, or all of it. */
bool next_piece(struct scanner *text, bool commas_separate, struct scanner *piece);

/* A decimal number with a point or a comma, a fraction such as 1/16, inf or nan. */
bool is_number(struct scanner text);

/* ---- text_layout.c ---- */

struct text_layout {
    size_t first_line; /* of numbers: those before it are titles */
    uint64_t rows, cols;
    bool commas_separate; /* outside quotes; else they are decimal commas */
};

/* Refuses a table that is ragged or ambiguous, or has a cell that is no number. */
imdft_status survey_text(const struct input *input, struct scanner text, struct text_layout *layout);

/* ---- Numbers are read and written in the C locale, whatever the program's is ---- */

static inline imdft_status enter_c_locale(locale_t *previous) {
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale)
        return fail(IMDFT_ERROR_MEMORY, "out of host memory for the C locale");
    *previous = uselocale(c_locale);
    return IMDFT_OK;
}

static inline void leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

#endif
