/* Works out where a table's numbers start, what its commas mean and what shape it has. It never guesses. */
#include "io/text.h"
#include <inttypes.h>

/* The first cell of some kind; a line of 0 means that there is none. */
struct sighting {
    size_t line;
    struct scanner text;
};

/* The cells with one kind of mark, a point or a comma. */
struct marks {
    struct sighting first;
    size_t count;
    size_t like_thousands; /* such as 1,024 */
};

struct survey {
    unsigned separators;
    struct marks points, commas, quoted_commas;
    struct sighting leading_zero; /* such as 0,05 */
    size_t cells, cells_a_line;   /* the second is 0 once lines disagree */
    bool commas_must_separate;    /* some cell has two, or one stands before a sign */
    size_t zero_commas;           /* cells that start with "0," */
    bool beyond_bits;             /* and one of those goes on with neither 0 nor 1 */
    bool has_hundredths;          /* or with two digits or more */
};

static void sight(struct sighting *sighting, size_t line, struct scanner text) {
    if (!sighting->line)
        *sighting = (struct sighting){line, text};
}

/* ---- Titles ---- */

struct line_kind {
    size_t pieces, numbers;
    size_t near_numbers; /* such as 1O or (2) */
    bool starts_with_number, last_was_number;
    bool names_a_size;    /* as in "3 x 3" */
    struct sighting word; /* the first piece that is no number */
};

static void note_piece(struct line_kind *kind, size_t line, struct scanner piece) {
    kind->pieces++;
    kind->names_a_size |= kind->last_was_number && (scan_equals(piece, "x") || scan_equals(piece, "by"));
    kind->last_was_number = is_number(piece);
    if (kind->last_was_number) {
        kind->numbers++;
        kind->starts_with_number |= kind->pieces == 1;
        return;
    }
    sight(&kind->word, line, piece);
    scan_one_of(&piece, "+-.(");
    kind->near_numbers += is_digit(scan_peek(&piece)) || scan_peek(&piece) == '#';
}

static struct line_kind classify(const struct lines *lines) {
    struct line_kind kind = {0};
    struct cell cell;
    for (struct scanner line = lines->line; next_cell(&line, &cell);)
        for (struct scanner piece; next_piece(&cell.text, !cell.is_quoted, &piece);)
            note_piece(&kind, lines->number, piece);
    return kind;
}

static bool may_be_a_row(struct line_kind kind, uint64_t cols) {
    if (kind.names_a_size && kind.pieces != cols)
        return false;
    return kind.pieces >= cols &&
           (kind.starts_with_number || kind.numbers >= cols || kind.numbers + kind.near_numbers == kind.pieces ||
            (kind.pieces == cols && 2 * kind.numbers >= cols));
}

static imdft_status not_a_number(const struct input *input, struct sighting word) {
    return malformed(input, "line %zu: \"%s\" is not a number", word.line, scan_quote(word.text).text);
}

/* A first row with a slip in it must not pass for a title. */
static imdft_status check_titles(const struct input *input, struct scanner text, const struct text_layout *layout) {
    for (struct lines lines = {.rest = text}; next_line(&lines) && lines.number < layout->first_line;) {
        struct line_kind kind = classify(&lines);
        if (may_be_a_row(kind, layout->cols))
            return malformed(input, "line %zu: \"%s\" is not a number; if the line is a title, start it with #",
                             lines.number, scan_quote(kind.word.text).text);
    }
    return IMDFT_OK;
}

static imdft_status find_first_row(const struct input *input, struct lines *lines) {
    struct sighting word = {0};
    while (next_line(lines)) {
        struct line_kind kind = classify(lines);
        if (!kind.word.line)
            return IMDFT_OK;
        sight(&word, kind.word.line, kind.word.text);
    }
    if (!word.line)
        return malformed(input, "the text holds no numbers");
    return malformed(input, "it is neither an image nor a table of numbers (line %zu: \"%s\" is not a number)",
                     word.line, scan_quote(word.text).text);
}

/* ---- What the commas mean ---- */

static bool looks_like_thousands(struct scanner text, const char *mark) {
    scan_one_of(&text, "+-");
    struct scanner before = {text.at, mark}, after = {mark + 1, text.end};
    return scan_left(&before) <= 3 && scan_left(&after) == 3 && scan_peek(&before) != '0' && scan_digits(&before) &&
           scan_digits(&after) && !scan_left(&before) && !scan_left(&after);
}

static const char *note_mark(struct marks *marks, char mark, size_t line, struct scanner text) {
    const char *place = memchr(text.at, mark, scan_left(&text));
    if (place) {
        sight(&marks->first, line, text);
        marks->count++;
        marks->like_thousands += looks_like_thousands(text, place);
    }
    return place;
}

static void note_cell(struct survey *survey, size_t line, struct cell cell) {
    note_mark(&survey->points, '.', line, cell.text);
    const char *comma = note_mark(cell.is_quoted ? &survey->quoted_commas : &survey->commas, ',', line, cell.text);
    if (!comma || cell.is_quoted)
        return;
    struct scanner before = {cell.text.at, comma}, after = {comma + 1, cell.text.end};
    survey->commas_must_separate |= memchr(after.at, ',', scan_left(&after)) != NULL;
    if (scan_equals(before, "0") || scan_equals(before, "-0")) {
        survey->zero_commas++;
        survey->beyond_bits |= !scan_equals(after, "0") && !scan_equals(after, "1");
        survey->has_hundredths |= scan_left(&after) >= 2;
    }
    for (const char *at = comma; at + 2 < cell.text.end; at++)
        if (at[0] == ',' && at[1] == '0' && is_digit(at[2]))
            sight(&survey->leading_zero, line, cell.text);
}

static imdft_status note_line(const struct input *input, const struct lines *lines, struct survey *survey) {
    struct line_kind kind = classify(lines);
    if (kind.word.line)
        return not_a_number(input, kind.word);
    size_t cells = 0;
    struct cell cell;
    for (struct scanner line = lines->line; next_cell(&line, &cell); cells++) {
        note_cell(survey, lines->number, cell);
        if (cells == 0)
            continue;
        if (cell.delimiters > 1)
            return malformed(input, "line %zu: the cell before \"%s\" is empty", lines->number,
                             scan_quote(cell.text).text);
        survey->commas_must_separate |= cell.separator == BY_COMMA && !cell.follows_space;
        survey->separators |= cell.separator;
        if (survey->separators != cell.separator)
            return malformed(input,
                             "line %zu: the separator before \"%s\" differs from those before it: use only "
                             "commas, only semicolons, or only spaces and tabs",
                             lines->number, scan_quote(cell.text).text);
    }
    survey->cells_a_line = !survey->cells || survey->cells_a_line == cells ? cells : 0;
    survey->cells += cells;
    return IMDFT_OK;
}

static imdft_status ambiguous(const struct input *input, struct sighting cell, const char *doubt) {
    return malformed(input, "line %zu: \"%s\" is ambiguous: %s", cell.line, scan_quote(cell.text).text, doubt);
}

static imdft_status check_decimal_commas(const struct input *input, const struct survey *survey,
                                         const struct marks *commas) {
    if (commas->count && survey->points.count)
        return ambiguous(input, commas->first, "other numbers have a decimal point; use one kind of decimal mark");
    /* Those who separate by semicolons write decimal commas; elsewhere a comma may group thousands. */
    if (commas->count && commas->like_thousands == commas->count && survey->separators != BY_SEMICOLON)
        return ambiguous(input, commas->first, "the comma may mark decimals or thousands; write a point or no comma");
    return IMDFT_OK;
}

static imdft_status check_points(const struct input *input, const struct survey *survey) {
    const struct marks *points = &survey->points;
    if (survey->separators == BY_SEMICOLON && points->count && points->like_thousands == points->count &&
        points->count < survey->cells)
        return ambiguous(input, points->first, "the point may mark decimals or thousands; write a comma or no point");
    return IMDFT_OK;
}

static imdft_status check_separating_commas(const struct input *input, const struct survey *survey) {
    static const char doubt[] = "it may be one number or two; write decimal points, or a space after every comma";
    if (survey->leading_zero.line)
        return ambiguous(input, survey->leading_zero, doubt);
    if (!survey->commas.count || survey->points.count || survey->commas_must_separate || !survey->cells_a_line)
        return IMDFT_OK;
    /* "1,2" on each line is a table of two columns, but "0,25" on each is more likely one of weights. */
    bool is_column_of_weights =
        survey->has_hundredths || (survey->zero_commas == survey->commas.count && survey->beyond_bits);
    return survey->cells_a_line > 1 || is_column_of_weights ? ambiguous(input, survey->commas.first, doubt) : IMDFT_OK;
}

static imdft_status settle_commas(const struct input *input, struct lines lines, bool *commas_separate) {
    struct survey survey = {0};
    do
        TRY(note_line(input, &lines, &survey));
    while (next_line(&lines));
    *commas_separate = survey.separators != BY_SPACE && survey.separators != BY_SEMICOLON;
    TRY(check_decimal_commas(input, &survey, &survey.quoted_commas));
    TRY(check_points(input, &survey));
    return *commas_separate ? check_separating_commas(input, &survey)
                            : check_decimal_commas(input, &survey, &survey.commas);
}

/* ---- The shape ---- */

struct row_form {
    uint64_t values;
    size_t empty_at_start;
    size_t tabs;
    uint64_t tab_pattern; /* a hash of how many stand before each cell */
};

static size_t count_tabs(const char *at, const char *end) {
    size_t count = 0;
    while (at < end)
        count += *at++ == '\t';
    return count;
}

static imdft_status measure_row(const struct input *input, const struct lines *lines, bool commas_separate,
                                struct row_form *form) {
    struct scanner line = lines->line;
    *form = (struct row_form){.tabs = count_tabs(line.at, line.end)};
    const char *last_end = line.at;
    for (struct cell cell; next_cell(&line, &cell); last_end = line.at) {
        if (!form->values)
            form->empty_at_start = cell.delimiters;
        form->tab_pattern = form->tab_pattern * 1000003 + count_tabs(last_end, cell.text.at);
        for (struct scanner piece; next_piece(&cell.text, commas_separate && !cell.is_quoted, &piece); form->values++)
            if (!is_number(piece))
                return not_a_number(input, (struct sighting){lines->number, piece});
    }
    return IMDFT_OK;
}

/* Tabs may only be indentation. But when each line has as many, they are a spreadsheet's, and mark its columns. */
static bool same_columns(struct row_form a, struct row_form b) {
    return a.empty_at_start == b.empty_at_start && (a.tabs != b.tabs || a.tab_pattern == b.tab_pattern);
}

static imdft_status measure_table(const struct input *input, struct lines lines, struct text_layout *layout) {
    struct row_form first, row;
    TRY(measure_row(input, &lines, layout->commas_separate, &first));
    layout->cols = first.values;
    for (layout->rows = 1; next_line(&lines); layout->rows++) {
        TRY(measure_row(input, &lines, layout->commas_separate, &row));
        if (row.values != first.values)
            return malformed(input, "line %zu has %" PRIu64 " value%s, but line %zu has %" PRIu64, lines.number,
                             row.values, row.values == 1 ? "" : "s", layout->first_line, first.values);
        if (!same_columns(row, first))
            return malformed(input, "line %zu has its empty cells in other columns than line %zu: write 0 in them",
                             lines.number, layout->first_line);
    }
    return IMDFT_OK;
}

imdft_status survey_text(const struct input *input, struct scanner text, struct text_layout *layout) {
    struct lines lines = {.rest = text};
    TRY(find_first_row(input, &lines));
    *layout = (struct text_layout){.first_line = lines.number};
    TRY(settle_commas(input, lines, &layout->commas_separate));
    TRY(measure_table(input, lines, layout));
    return check_titles(input, text, layout);
}
