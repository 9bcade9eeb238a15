/* Counts the library's allocations, plans and waits, and makes an allocation fail, by the linker's --wrap.
 * The tests' own host memory is not counted, but guarded matrices made on a GPU meanwhile are. */
#ifndef IMDFT_TESTS_WATCH_H
#define IMDFT_TESTS_WATCH_H

#include "support/test.h"

struct watched {
    int allocations; /* host, pinned and device */
    int plans;       /* cuFFT's */
    int waits;       /* for a CUDA stream or event */
    int live;        /* blocks and cuFFT handles made since the start and not yet freed */
    bool failed_one;
};

enum { FAIL_NONE = -1 };

/* Allocation number `failing`, counted from 0, fails. */
void watch_start(int failing);
struct watched watch_so_far(void);
struct watched watch_stop(void);

static inline void expect_nothing_watched(struct watched seen) {
    EXPECT(!seen.allocations && !seen.plans && !seen.waits, "%d allocations, %d plans and %d waits", seen.allocations,
           seen.plans, seen.waits);
}

#endif
