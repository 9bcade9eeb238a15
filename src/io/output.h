/* A file being written. It takes the place of the old one only when it is whole and on the disk. */
#ifndef IMDFT_IO_OUTPUT_H
#define IMDFT_IO_OUTPUT_H

#include <imdft/io.h>
#include <limits.h>
#include <stdio.h>

struct output {
    const char *path; /* as the caller gave it, for messages */
    FILE *stream;
    int error;                /* the errno of the first write that failed */
    char target[PATH_MAX];    /* with links followed; empty for a device or a pipe, which is written directly */
    char temporary[PATH_MAX]; /* empty while the file has no name */
};

/* Close it after a failure too. */
imdft_status output_open(struct output *output, const char *path);

/* A failure is remembered, and reported by output_check and output_commit. */
void output_write(struct output *output, const void *bytes, size_t count);
void output_note_failure(struct output *output, int error);
imdft_status output_check(const struct output *output);

imdft_status output_commit(struct output *output);

/* Discards whatever was not committed. */
void output_close(struct output *output);

#endif
