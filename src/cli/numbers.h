/* Numbers as they are typed on the command line. The command never sets a locale, so a decimal mark is a point. */
#ifndef IMDFT_CLI_NUMBERS_H
#define IMDFT_CLI_NUMBERS_H

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* Exactly `count` finite numbers between commas. */
static inline bool parse_numbers(const char *text, double *values, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtod(text, &end);
        if (end == text || !isfinite(values[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static inline bool fits_int(double value) {
    return value == floor(value) && fabs(value) <= INT_MAX;
}

#endif
