/* Between the runner and the test that is running. */
#ifndef IMDFT_TESTS_RUNNING_H
#define IMDFT_TESTS_RUNNING_H

#include "support/test.h"

/* One run of a test's body on one back end. */
struct unit {
    const TTest *test;
    char suite[48];
    int flags, index;
    bool on_cuda;
};

enum outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_SKIPPED, OUTCOME_COUNT };

/* Such as "cuda convolve/borders[3]". */
struct unit_name {
    char text[160];
};
struct unit_name unit_name(const struct unit *unit);

/* Runs it through Check, and prints why if it fails. */
enum outcome unit_run(const struct unit *unit);

unsigned unit_timeout_seconds(const struct unit *unit);

/* Zeroed, and common to the processes forked from here on. */
void *shared_allocate(size_t bytes);

#endif
