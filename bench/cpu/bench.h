/* The CPU benchmark. Times are in milliseconds, and NAN stands for a peer that is not there. */
#ifndef IMDFT_BENCH_CPU_BENCH_H
#define IMDFT_BENCH_CPU_BENCH_H

#include "../common.h"

struct settings {
    int threads, rounds;
    bool with_peers;
    const char *python, *script;
    const char *only; /* cases whose name contains this */
};

void bench_convolution(const struct settings *settings);
void bench_scaling(const struct settings *settings);
void bench_transforms(const struct settings *settings);

/* ---- Measuring ---- */

void require_accuracy(const char *name, double error, double bound);
bool is_selected(const struct settings *settings, const char *name);
imdft_ctx *new_context(int threads);

/* Continuous. Floating-point values lie between 0 and 1. */
imdft_mat noise(int planes, int rows, int cols, imdft_type type, int channels);
double part_at(const imdft_mat *continuous, size_t index);

/* The best of repeats that last 0.3 s or more. `prepare`, unless NULL, runs untimed before each. */
double best_time(void (*run)(void *), void (*prepare)(void *), void *state);

/* Runs peers.py with these arguments, and lowers each of `count` times to what it reports. */
void time_python_peers(const struct settings *settings, const char *arguments, double *times, int count);

/* Prints the peers' times, and the fastest one's over ours. */
void print_peers(const double *times, int count, double ours);

/* ---- Transforms ---- */

struct transform_case {
    imdft_plan_kind kind;
    imdft_type precision;
    int planes, rows, cols;
};

/* May overwrite dst, and leaves src as it was. */
double time_fftw(const struct transform_case *shape, const imdft_mat *src, const imdft_mat *dst, int threads);

#endif
