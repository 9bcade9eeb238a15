/* The benchmark's command line. */
#ifndef IMDFT_BENCH_TRANSFORM_ARGUMENTS_H
#define IMDFT_BENCH_TRANSFORM_ARGUMENTS_H

#include <imdft/imdft.h>

struct arguments {
    imdft_plan_options options; /* rank 0: the standard table */
    const char *device;
    int64_t repeats; /* 0: as many as take a few milliseconds */
    bool pitched;
};

extern const char *const kind_names[4];

/* Prints the usage and gives false if they are wrong. */
bool read_arguments(int argc, char **argv, struct arguments *arguments);

#endif
