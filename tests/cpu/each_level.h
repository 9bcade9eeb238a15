/* Repeats a block with each instruction set that this machine has, on the test's context. */
#ifndef IMDFT_TESTS_CPU_EACH_LEVEL_H
#define IMDFT_TESTS_CPU_EACH_LEVEL_H

#include "cpu/levels.h"
#include "support/support.h"

#define FOR_EACH_LEVEL for (int level = 0; select_level(level); level++)

static inline bool select_level(int level) {
    if (cpu_level_name(level))
        cpu_force_level(test_ctx(), level);
    return cpu_level_name(level) != NULL;
}

#endif
