#include "support/workers.h"

#include "support/device.h"
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct board {
    atomic_int next;
    atomic_int outcomes[OUTCOME_COUNT];
    atomic_flag told_of_absence;
    const struct unit *running[MOST_JOBS];
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* OUTCOME_PASSED if the batch can run, else what becomes of each of its units. */
static enum outcome probe_backend(const struct batch *batch, struct board *board) {
    imdft_ctx *ctx = NULL;
    if (!batch->units[0].on_cuda || imdft_ctx_create("cuda", &ctx) == IMDFT_OK) {
        imdft_ctx_destroy(ctx);
        return OUTCOME_PASSED;
    }
    const char *required = getenv("IMDFT_REQUIRE_CUDA");
    bool must_run = required && strcmp(required, "1") == 0;
    if (!atomic_flag_test_and_set(&board->told_of_absence))
        printf("%s %d CUDA tests: %s\n", must_run ? "FAIL" : "SKIP", batch->count, imdft_last_error());
    return must_run ? OUTCOME_FAILED : OUTCOME_SKIPPED;
}

static enum outcome run_timed(const struct batch *batch, const struct unit *unit) {
    double start = seconds_now();
    bool needs_alarm = unit->on_cuda && batch->jobs > 0; /* Check times only the tests that it forks */
    alarm(needs_alarm ? unit_timeout_seconds(unit) : 0);
    enum outcome outcome = unit_run(unit);
    alarm(0);
    if (batch->verbose)
        printf("%7.2f s %s\n", seconds_now() - start, unit_name(unit).text);
    return outcome;
}

static void work(const struct batch *batch, struct board *board, int slot) {
    enum outcome probed = probe_backend(batch, board);
    for (int i; (i = atomic_fetch_add(&board->next, 1)) < batch->count;) {
        const struct unit *unit = &batch->units[i];
        board->running[slot] = unit;
        enum outcome outcome = probed == OUTCOME_PASSED ? run_timed(batch, unit) : probed;
        board->running[slot] = NULL;
        board->outcomes[outcome]++;
        if (outcome == OUTCOME_FAILED && probed == OUTCOME_PASSED && unit->on_cuda && batch->jobs > 0 &&
            !device_is_usable())
            return;
    }
}

static pid_t start_worker(const struct batch *batch, struct board *board, int slot) {
    pid_t worker = fork();
    if (worker == 0) {
        work(batch, board, slot);
        exit(EXIT_SUCCESS);
    }
    if (worker < 0) {
        perror("fork");
        exit(EXIT_FAILURE);
    }
    return worker;
}

/* Whether a replacement can be expected to get further. */
static bool note_worker_end(struct board *board, int slot, int status) {
    const struct unit *unit = board->running[slot];
    board->running[slot] = NULL;
    if (status == 0 && !unit)
        return true;
    printf("FAIL %s: %s\n", unit ? unit_name(unit).text : "a worker, outside any test",
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the process exited");
    board->outcomes[OUTCOME_FAILED]++;
    return unit != NULL;
}

static void supervise(const struct batch *batch, struct board *board) {
    pid_t workers[MOST_JOBS];
    int count = batch->jobs < batch->count ? batch->jobs : batch->count;
    for (int slot = 0; slot < count; slot++)
        workers[slot] = start_worker(batch, board, slot);
    int status = 0;
    for (pid_t ended; (ended = wait(&status)) > 0;)
        for (int slot = 0; slot < count; slot++)
            if (workers[slot] == ended && note_worker_end(board, slot, status) && board->next < batch->count)
                workers[slot] = start_worker(batch, board, slot);
}

void batch_run(const struct batch *batch, int totals[OUTCOME_COUNT]) {
    if (batch->count == 0)
        return;
    struct board *board = shared_allocate(sizeof *board);
    if (batch->jobs > 0)
        supervise(batch, board);
    else
        work(batch, board, 0);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        totals[outcome] += board->outcomes[outcome];
    munmap(board, sizeof *board);
}
