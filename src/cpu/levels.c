#include "cpu/levels.h"
#include "cpu/cpu.h"
#include <stdio.h>

extern const struct vector_loops loops_baseline_f32, loops_baseline_f64;
extern const struct vector_loops loops_avx2_f32, loops_avx2_f64;
extern const struct vector_loops loops_avx512_f32, loops_avx512_f64;

static const struct {
    const char *name;
    const struct vector_loops *f32, *f64;
} levels[] = {
    {"baseline", &loops_baseline_f32, &loops_baseline_f64},
#ifdef __x86_64__
    {"avx2", &loops_avx2_f32, &loops_avx2_f64},
    {"avx512", &loops_avx512_f32, &loops_avx512_f64},
#endif
};

int cpu_best_level(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    return avx2 + (avx2 && avx512);
#else
    return 0;
#endif
}

const char *cpu_level_name(int index) {
    return index >= 0 && index <= cpu_best_level() ? levels[index].name : NULL;
}

void cpu_force_level(imdft_ctx *ctx, int index) {
    cpu_state_of(ctx)->f32 = levels[index].f32;
    cpu_state_of(ctx)->f64 = levels[index].f64;
    (void)snprintf(ctx->device_name, sizeof ctx->device_name, "CPU (%s)", levels[index].name);
}
