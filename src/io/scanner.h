/* Reading text that has no terminator, whatever the locale. */
#ifndef IMDFT_IO_SCANNER_H
#define IMDFT_IO_SCANNER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct scanner {
    const char *at, *end;
};

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline size_t scan_left(const struct scanner *scanner) {
    return (size_t)(scanner->end - scanner->at);
}

/* 0 at the end. */
static inline char scan_peek(const struct scanner *scanner) {
    return scanner->at < scanner->end ? *scanner->at : (char)0;
}

/* Takes and returns the next character if it is in `set`, else gives 0. */
static inline char scan_one_of(struct scanner *scanner, const char *set) {
    char c = scan_peek(scanner);
    return c && strchr(set, c) ? *scanner->at++ : (char)0;
}

static inline bool scan_spaces(struct scanner *scanner) {
    const char *start = scanner->at;
    while (scan_one_of(scanner, " \t\r\n\v\f"))
        continue;
    return scanner->at > start;
}

static inline bool scan_digits(struct scanner *scanner) {
    const char *start = scanner->at;
    while (is_digit(scan_peek(scanner)))
        scanner->at++;
    return scanner->at > start;
}

static inline bool scan_word(struct scanner *scanner, const char *word) {
    size_t length = strlen(word);
    bool found = scan_left(scanner) >= length && memcmp(scanner->at, word, length) == 0;
    scanner->at += found ? length : 0;
    return found;
}

static inline bool scan_equals(struct scanner scanner, const char *word) {
    return scan_word(&scanner, word) && !scan_left(&scanner);
}

/* Decimal digits. A value too large becomes UINT64_MAX. */
static inline bool scan_unsigned(struct scanner *scanner, uint64_t *value) {
    const char *digit = scanner->at;
    bool found = scan_digits(scanner);
    for (*value = 0; digit < scanner->at; digit++)
        *value = *value > (UINT64_MAX - 9) / 10 ? UINT64_MAX : *value * 10 + (uint64_t)(*digit - '0');
    return found;
}

struct quoted {
    char text[40];
};

/* The start of some text, made safe to put in a message. */
static inline struct quoted scan_quote(struct scanner scanner) {
    struct quoted quoted = {""};
    for (size_t i = 0; i + 1 < sizeof quoted.text && scanner.at < scanner.end; i++, scanner.at++)
        quoted.text[i] = *scanner.at >= ' ' && *scanner.at <= '~' ? *scanner.at : (char)'?';
    return quoted;
}

#endif
