/* OpenCV and SciPy, through peers.py. */
#include "bench.h"
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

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
