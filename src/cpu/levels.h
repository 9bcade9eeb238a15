/* The instruction sets that the vector loops are compiled for. A context uses the best that the machine has. */
#ifndef IMDFT_CPU_LEVELS_H
#define IMDFT_CPU_LEVELS_H

#include <imdft/context.h>

/* The levels that this machine can run, slowest first; NULL past the last. */
const char *cpu_level_name(int index);

/* Tests use this to run each level. It names the device too. */
void cpu_force_level(imdft_ctx *ctx, int index);

int cpu_best_level(void);

#endif
