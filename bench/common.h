/* What every benchmark shares: stopping at the first failure, and the host's clock. */
#ifndef IMDFT_BENCH_COMMON_H
#define IMDFT_BENCH_COMMON_H

#include <imdft/imdft.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void stop(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static inline void must(imdft_status status) {
    if (status != IMDFT_OK)
        stop(imdft_last_error());
}

static inline double milliseconds_now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

#endif
