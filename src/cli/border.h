/* The --border and --border-value of convolve, deconvolve and filter. */
#ifndef IMDFT_CLI_BORDER_H
#define IMDFT_CLI_BORDER_H

#include "arguments.h"
#include <imdft/pixels.h>

/* In the order of imdft_border. */
#define BORDER_OPTIONS(help)                                                                                           \
    {"border", "constant|replicate|reflect|reflect101|wrap", "what lies outside the image; " help}, {                  \
        "border-value", "V", "the value for --border constant; by default 0"                                           \
    }

struct border {
    imdft_border kind;
    double value;
};

/* A value with no --border means a constant one. */
struct border border_from_options(struct arguments *arguments);

#endif
