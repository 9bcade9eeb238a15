/* Lines, comments, cells and the spelling of numbers. */
#include "io/text.h"

static bool take_any(struct scanner *scanner, const char *const *words) {
    while (*words && !scan_word(scanner, *words))
        words++;
    return *words != NULL;
}

static bool starts_comment(struct scanner here, bool starts_line) {
    /* Taking a spreadsheet's error value for a comment would drop a row or a column unnoticed. */
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", NULL};
    if (*here.at == '#')
        return !take_any(&here, errors);
    return *here.at == '/' ? scan_word(&here, "//") : *here.at == '%' && starts_line;
}

/* `%` starts a comment only at the start of a line, where it cannot mean percent. */
static const char *find_comment(struct scanner line) {
    bool is_quoted = false;
    scan_spaces(&line);
    for (const char *at = line.at; at < line.end; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && starts_comment((struct scanner){at, line.end}, at == line.at))
            return at;
    }
    return line.end;
}

bool next_line(struct lines *lines) {
    while (scan_left(&lines->rest)) {
        const char *start = lines->rest.at;
        const char *end = memchr(start, '\n', scan_left(&lines->rest));
        lines->rest.at = end ? end + 1 : lines->rest.end;
        lines->number++;
        lines->line = (struct scanner){start, find_comment((struct scanner){start, end ? end : lines->rest.end})};
        struct scanner line = lines->line;
        struct cell cell;
        if (next_cell(&line, &cell))
            return true;
    }
    return false;
}

static void take_gap(struct scanner *line, struct cell *cell) {
    for (;;) {
        cell->follows_space = scan_spaces(line);
        scan_word(line, "\"\"");
        char delimiter = scan_one_of(line, ",;");
        if (!delimiter)
            return;
        cell->delimiters++;
        cell->separator = delimiter == ',' ? BY_COMMA : BY_SEMICOLON;
    }
}

static bool ends_cell(const char *at, struct scanner cell) {
    if (*at == ',')
        return !(at > cell.at && is_digit(at[-1]) && at + 1 < cell.end && is_digit(at[1]));
    return *at == ';' || *at == ' ' || *at == '\t';
}

static bool take_quoted(struct scanner *line, struct scanner *text) {
    const char *close = *line->at == '"' ? memchr(line->at + 1, '"', scan_left(line) - 1) : NULL;
    if (!close)
        return false;
    *text = (struct scanner){line->at + 1, close};
    scan_spaces(text);
    while (scan_left(text) && text->end[-1] == ' ')
        text->end--;
    line->at = close + 1;
    return true;
}

bool next_cell(struct scanner *line, struct cell *cell) {
    *cell = (struct cell){.separator = BY_SPACE};
    take_gap(line, cell);
    if (!scan_left(line))
        return false;
    cell->is_quoted = take_quoted(line, &cell->text);
    if (!cell->is_quoted) {
        const char *end = line->at + 1;
        while (end < line->end && !ends_cell(end, *line))
            end++;
        cell->text = (struct scanner){line->at, end};
        line->at = end;
    }
    return true;
}

bool next_piece(struct scanner *text, bool commas_separate, struct scanner *piece) {
    if (!text->at)
        return false;
    const char *comma = commas_separate ? memchr(text->at, ',', scan_left(text)) : NULL;
    *piece = (struct scanner){text->at, comma ? comma : text->end};
    text->at = comma ? comma + 1 : NULL;
    return true;
}

static bool take_decimal(struct scanner *text) {
    bool has_digits = scan_digits(text);
    if (scan_one_of(text, ".,"))
        has_digits |= scan_digits(text);
    if (!scan_one_of(text, "eE"))
        return has_digits;
    scan_one_of(text, "+-");
    return scan_digits(text) && has_digits;
}

bool is_number(struct scanner text) {
    static const char *const words[] = {"nan", "NaN", "NAN", "inf", "Inf", "INF", NULL};
    scan_one_of(&text, "+-");
    if (!is_digit(scan_peek(&text)) && take_any(&text, words))
        return !scan_left(&text);
    return take_decimal(&text) && (!scan_one_of(&text, "/") || take_decimal(&text)) && !scan_left(&text);
}
