/* Running a list of units, in this process or spread over several. */
#ifndef IMDFT_TESTS_WORKERS_H
#define IMDFT_TESTS_WORKERS_H

#include "support/running.h"

enum { MOST_JOBS = 64 };

struct batch {
    const struct unit *units; /* all of one back end */
    int count;
    int jobs; /* 0: in this process */
    bool verbose;
};

/* Adds to `totals`. A worker that dies, or whose GPU state is spoilt, is replaced. */
void batch_run(const struct batch *batch, int totals[OUTCOME_COUNT]);

#endif
