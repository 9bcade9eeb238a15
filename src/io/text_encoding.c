/* UTF-8, UTF-16 and 8-bit code pages, with any line ends, as ASCII. Other letters become '?': only titles have them. */
#include "core/memory.h"
#include "io/text.h"

enum {
    END_OF_DOS_FILE = 0x1a,
    NO_BREAK_SPACE = 0xa0,
    TIMES_SIGN = 0xd7,
    ZERO_WIDTH_SPACE = 0x200b,
    EN_DASH = 0x2013,
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
};

struct characters {
    const uint8_t *at, *end;
    bool is_utf16, big_endian;
};

static struct characters characters_of(const struct input *input) {
    const uint8_t *bytes = input->bytes;
    struct characters all = {bytes, bytes + input->size, false, false};
    if (input->size % 2 == 0) { /* by its mark, or by the zero half of an ASCII character */
        all.big_endian = input_starts_with(input, "\xfe\xff", 2) || (bytes[0] == 0 && bytes[1] != 0);
        all.is_utf16 = all.big_endian || input_starts_with(input, "\xff\xfe", 2) || (bytes[0] != 0 && bytes[1] == 0);
    }
    return all;
}

/* Bytes that are not UTF-8 of two or three bytes stand for themselves, as in Latin-1. */
static unsigned next_character(struct characters *text) {
    if (text->is_utf16) {
        text->at += 2;
        return (unsigned)load_unsigned(text->at - 2, 2, text->big_endian);
    }
    unsigned first = *text->at++;
    int more = first >> 5 == 6 ? 1 : first >> 4 == 14 ? 2 : 0;
    if (!more || text->end - text->at < more)
        return first;
    unsigned code = first & (0x3FU >> more);
    for (int i = 0; i < more; i++) {
        if (text->at[i] >> 6 != 2)
            return first;
        code = code << 6 | (text->at[i] & 0x3FU);
    }
    text->at += more;
    return code;
}

static bool is_binary(unsigned code) {
    return code < ' ' && !(code >= '\t' && code <= '\r') && code != END_OF_DOS_FILE;
}

/* 0 for a character that is dropped. */
static char to_ascii(unsigned code) {
    switch (code) {
    case BYTE_ORDER_MARK:
    case ZERO_WIDTH_SPACE:
    case END_OF_DOS_FILE: return 0;
    case '\v':
    case '\f':
    case NO_BREAK_SPACE: return ' ';
    case TIMES_SIGN: return 'x';
    case EN_DASH:
    case MINUS_SIGN: return '-';
    case '\r': return '\n';
    default: return code <= '~' ? (char)code : '?';
    }
}

static imdft_status check_is_text(const struct input *input) {
    /* The survey needs the whole text in memory, and no value takes more characters than this. */
    enum { MOST_BYTES_A_VALUE = 64, ROOM_FOR_TITLES = 1 << 20 };
    double most_bytes = input_byte_limit(input) / sizeof(double) * MOST_BYTES_A_VALUE + ROOM_FOR_TITLES;
    if ((double)input->size > most_bytes) {
        record_file_error(input->path, "%zu bytes are too many for a text within the limit of %.0f", input->size,
                          input_byte_limit(input));
        return IMDFT_ERROR_LIMIT;
    }
    for (struct characters all = characters_of(input); all.at < all.end;)
        if (is_binary(next_character(&all)))
            return malformed(input, "it is not a PNG, JPEG, BMP, PGM, PPM, TIFF, .npy or text file");
    return IMDFT_OK;
}

imdft_status text_to_ascii(const struct input *input, char **text, size_t *length) {
    TRY(check_is_text(input));
    char *ascii = host_allocate(input->size + 1);
    if (!ascii)
        return IMDFT_ERROR_MEMORY;
    size_t count = 0;
    unsigned previous = 0;
    for (struct characters all = characters_of(input); all.at < all.end;) {
        unsigned code = next_character(&all);
        ascii[count] = to_ascii(code);
        count += ascii[count] && !(code == '\n' && previous == '\r');
        previous = code;
    }
    ascii[count] = '\0';
    *text = ascii;
    *length = count;
    return IMDFT_OK;
}
