#include "io/npy_header.h"

#include "io/scanner.h"
#include <stdio.h>

enum { MAGIC_BYTES = 6, VERSION_BYTES = 2 };

/* Which axis of a matrix the first of a file's axes is. The others follow in order. */
static int first_axis(int axes, bool stack) {
    if (axes == AXIS_COUNT || (axes == 3 && stack))
        return AXIS_PLANE;
    return axes >= 2 ? AXIS_ROW : AXIS_COL;
}

/* ---- Reading ---- */

static bool take(struct scanner *scanner, const char *word) {
    scan_spaces(scanner);
    return scan_word(scanner, word);
}

static bool take_string(struct scanner *scanner, struct scanner *string) {
    if (!take(scanner, "'") && !take(scanner, "\""))
        return false;
    const char *close = memchr(scanner->at, scanner->at[-1], scan_left(scanner));
    if (!close)
        return false;
    *string = (struct scanner){scanner->at, close};
    scanner->at = close + 1;
    return true;
}

static imdft_status damaged(const struct input *input, const char *part) {
    return malformed(input, "the .npy header is damaged: %s cannot be read", part);
}

static const char *unreadable_kind(char letter) {
    switch (letter) {
    case 'O': return "Python objects";
    case 'S':
    case 'U': return "strings";
    case 'M': return "datetime64";
    case 'm': return "timedelta64";
    default: return "of an unknown type";
    }
}

static imdft_status parse_descr(const struct input *input, struct scanner *scanner, struct npy_header *header) {
    if (take(scanner, "["))
        return malformed(input, "it is a structured array, which imdft does not read");
    struct scanner descr;
    if (!take_string(scanner, &descr))
        return damaged(input, "descr");
    struct scanner whole = descr;
    char order = scan_one_of(&descr, "<>|=");
    char kind = scan_one_of(&descr, "buifc");
    uint64_t bytes = 0;
    if (!kind || !scan_unsigned(&descr, &bytes) || bytes > UINT8_MAX || scan_left(&descr))
        return malformed(input, "its values are %s ('%s'), which imdft does not read",
                         unreadable_kind(kind ? kind : scan_peek(&descr)), scan_quote(whole).text);
    bool big_endian = order == '>' || (order != '<' && HOST_IS_BIG_ENDIAN);
    header->format = (struct sample_format){(enum sample_kind)kind, (int)bytes, big_endian};
    return IMDFT_OK;
}

static imdft_status parse_order(const struct input *input, struct scanner *scanner, struct npy_header *header) {
    header->fortran_order = take(scanner, "True");
    return header->fortran_order || take(scanner, "False") ? IMDFT_OK : damaged(input, "fortran_order");
}

static imdft_status parse_shape(const struct input *input, struct scanner *scanner, struct npy_header *header) {
    if (!take(scanner, "("))
        return damaged(input, "shape");
    uint64_t sizes[AXIS_COUNT];
    int axes = 0;
    for (bool more = true; !take(scanner, ")"); more = take(scanner, ",")) {
        uint64_t size = 0;
        if (!more || !scan_unsigned(scanner, &size))
            return damaged(input, "shape");
        scan_word(scanner, "L"); /* Python 2 */
        if (axes == AXIS_COUNT)
            return malformed(input, "it has more than 4 axes");
        sizes[axes++] = size;
    }
    header->axes = axes;
    int first = first_axis(axes, input->options.stack);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        header->sizes[axis] = axis >= first && axis < first + axes ? sizes[axis - first] : 1;
    return IMDFT_OK;
}

static const struct {
    const char *key;
    imdft_status (*parse)(const struct input *, struct scanner *, struct npy_header *);
} entries[] = {{"descr", parse_descr}, {"fortran_order", parse_order}, {"shape", parse_shape}};

static imdft_status parse_entry(const struct input *input, struct scanner *scanner, struct npy_header *header,
                                bool seen[]) {
    struct scanner key;
    if (!take_string(scanner, &key) || !take(scanner, ":"))
        return damaged(input, "a key");
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (scan_equals(key, entries[i].key)) {
            seen[i] = true;
            return entries[i].parse(input, scanner, header);
        }
    }
    return malformed(input, "the .npy header has the unknown key '%s'", scan_quote(key).text);
}

static imdft_status parse_dictionary(const struct input *input, struct scanner scanner, struct npy_header *header) {
    bool seen[COUNT_OF(entries)] = {false};
    for (bool more = take(&scanner, "{"); !take(&scanner, "}"); more = take(&scanner, ",")) {
        if (!more)
            return damaged(input, "its dictionary");
        TRY(parse_entry(input, &scanner, header, seen));
    }
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (!seen[i])
            return malformed(input, "the .npy header lacks '%s'", entries[i].key);
    return IMDFT_OK;
}

imdft_status npy_parse_header(const struct input *input, struct npy_header *header) {
    size_t start = MAGIC_BYTES + VERSION_BYTES;
    TRY(input_check_holds(input, 0, (double)start + 4));
    int major = input->bytes[MAGIC_BYTES];
    if (major < 1 || major > 3)
        return malformed(input, "it is version %d of .npy, but imdft reads 1 to 3", major);
    int length_bytes = major == 1 ? 2 : 4;
    size_t length = load_unsigned(input->bytes + start, length_bytes, false);
    start += (size_t)length_bytes;
    TRY(input_check_holds(input, start, (double)length));
    *header = (struct npy_header){.data_offset = start + length};
    const char *text = (const char *)input->bytes + start;
    return parse_dictionary(input, (struct scanner){text, text + length}, header);
}

/* ---- Writing ---- */

static bool axes_suffice(const int sizes[AXIS_COUNT], int axes, bool stack) {
    int first = first_axis(axes, stack);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (sizes[axis] > 1 && (axis < first || axis >= first + axes))
            return false;
    return true;
}

struct npy_header_text npy_format_header(struct shape shape, const imdft_write_options *options) {
    const int sizes[AXIS_COUNT] = {shape.planes, shape.rows, shape.cols, shape.channels};
    int axes = options->axes;
    while (axes < AXIS_COUNT && !axes_suffice(sizes, axes, options->stack))
        axes++;
    char tuple[AXIS_COUNT * sizeof ", 2147483647"] = "";
    int first = first_axis(axes, options->stack);
    for (int i = 0, length = 0; i < axes && first + i < AXIS_COUNT; i++)
        length += snprintf(tuple + length, sizeof tuple - (size_t)length, "%s%d%s", i ? ", " : "", sizes[first + i],
                           axes == 1 ? "," : "");

    /* Every header fits in 128 bytes, which also keeps the data aligned. */
    struct npy_header_text text = {"\x93NUMPY\1\0", sizeof text.bytes};
    size_t start = MAGIC_BYTES + VERSION_BYTES + 2;
    text.bytes[start - 2] = (char)(text.length - start);
    struct sample_format format = sample_format_of(shape.type);
    const char *order = format.big_endian ? ">" : "<";
    size_t end = start + (size_t)snprintf(text.bytes + start, text.length - start,
                                          "{'descr': '%s%c%d', 'fortran_order': False, 'shape': (%s), }",
                                          format.bytes == 1 ? "|" : order, (char)format.kind, format.bytes, tuple);
    memset(text.bytes + end, ' ', text.length - end);
    text.bytes[text.length - 1] = '\n';
    return text;
}
