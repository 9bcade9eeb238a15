/* A line of progress on standard error, when that is a terminal. */
#ifndef IMDFT_CLI_PROGRESS_H
#define IMDFT_CLI_PROGRESS_H

#include <stdbool.h>

struct progress {
    const char *name;
    int index, count; /* of files */
    int percent;      /* as last drawn */
    bool is_drawn;
};

/* An imdft_progress: `user` is a struct progress, and the fraction is of the current file. */
void progress_draw(double fraction, void *user);

/* Before anything else is printed. */
void progress_erase(struct progress *progress);

#endif
