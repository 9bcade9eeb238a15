#include "bench.h"
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_REPEATS = 5, LEAST_MILLISECONDS = 300 };

void require(imdft_status status) {
    if (status != IMDFT_OK) {
        fprintf(stderr, "%s\n", imdft_last_error());
        exit(1);
    }
}

void require_accuracy(const char *name, double error, double bound) {
    if (!(error <= bound)) {
        fprintf(stderr, "%s: the error is %g, above %g\n", name, error, bound);
        exit(1);
    }
}

bool is_selected(const struct settings *settings, const char *name) {
    return strstr(name, settings->only) != NULL;
}

imdft_ctx *new_context(int threads) {
    imdft_ctx *ctx = NULL;
    require(imdft_ctx_create("cpu", &ctx));
    require(imdft_ctx_set_threads(ctx, threads));
    return ctx;
}

imdft_mat noise(int planes, int rows, int cols, imdft_type type, int channels) {
    imdft_mat mat = {0};
    require(imdft_mat_create_planes(NULL, &mat, planes, rows, cols, type, channels));
    size_t parts = type == IMDFT_CF32 || type == IMDFT_CF64 ? 2 : 1;
    uint64_t state = 1;
    for (size_t i = 0; i < parts * planes * rows * cols * channels; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (type == IMDFT_U8)
            ((uint8_t *)mat.data)[i] = (uint8_t)(state >> 56);
        else if (type == IMDFT_F32 || type == IMDFT_CF32)
            ((float *)mat.data)[i] = (float)(state >> 40) * 0x1p-24F;
        else
            ((double *)mat.data)[i] = (double)(state >> 11) * 0x1p-53;
    }
    return mat;
}

double part_at(const imdft_mat *continuous, size_t index) {
    if (continuous->type == IMDFT_U8)
        return ((const uint8_t *)continuous->data)[index];
    if (continuous->type == IMDFT_F32 || continuous->type == IMDFT_CF32)
        return ((const float *)continuous->data)[index];
    return ((const double *)continuous->data)[index];
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

double best_time(void (*run)(void *), void (*prepare)(void *), void *state) {
    double best = INFINITY;
    double end = now() + LEAST_MILLISECONDS;
    for (int repeat = 0; repeat < LEAST_REPEATS || now() < end; repeat++) {
        if (prepare)
            prepare(state);
        double start = now();
        run(state);
        best = fmin(best, now() - start);
    }
    return best;
}

/* Its output, or nothing if it cannot run. */
static void capture_output(char *const command[], char *text, size_t capacity) {
    int ends[2];
    if (pipe(ends) != 0)
        return;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    bool started = posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (started && waitpid(child, NULL, 0) == child && read(ends[0], text, capacity - 1) < 0)
        perror(command[0]);
    close(ends[0]);
}

void time_python_peers(const struct settings *settings, const char *arguments, double *times, int count) {
    char threads[16];
    char text[256] = {0};
    snprintf(threads, sizeof threads, "%d", settings->threads);
    char *const command[] = {(char *)settings->python, (char *)settings->script, threads, (char *)arguments, NULL};
    if (settings->with_peers)
        capture_output(command, text, sizeof text);
    char *next = text;
    for (int i = 0; i < count; i++) {
        const char *start = next;
        double time = strtod(start, &next);
        times[i] = fmin(times[i], next == start ? NAN : time);
    }
}

void print_peers(const double *times, int count, double ours) {
    double fastest = NAN;
    for (int i = 0; i <= count; i++) {
        double figure = i < count ? times[i] : fastest / ours;
        if (isnan(figure))
            printf(" %11s", "-");
        else
            printf(" %11.2f", figure);
        fastest = fmin(fastest, figure);
    }
}
