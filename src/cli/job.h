/* One run of a subcommand: its context, its matrices and its reports. Every function that returns false has already
 * said why, so a subcommand is a chain of steps joined by &&. */
#ifndef IMDFT_CLI_JOB_H
#define IMDFT_CLI_JOB_H

#include "arguments.h"
#include "progress.h"
#include <imdft/imdft.h>

struct job {
    struct arguments arguments;
    imdft_ctx *ctx;
    imdft_read_options read_options;
    imdft_mat source, second, result; /* `second` is a kernel, a template or another operand */
    imdft_file_info source_info;
    struct progress progress;
    double lap_start;
};

/* Call it once the subcommand has read its own options: it stops there if any was wrong. */
bool job_start(struct job *job);
void job_free(struct job *job);

bool job_read(struct job *job, const char *path, imdft_mat *mat, imdft_file_info *info);
bool job_read_source(struct job *job, const char *path);

/* Reports the library's message unless the status is IMDFT_OK. */
bool job_check(struct job *job, imdft_status status);

/* The same for the subcommand's main call, whose device, algorithm and time --verbose shows. */
bool job_computed(struct job *job, imdft_status status);

bool job_fail(struct job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* With --verbose, prints the step and the time since the one before. */
void job_lap(struct job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

struct description {
    char text[96];
};

/* Such as "512x512x3 u8" or "4 planes of 64x64 f32". */
struct description describe(const imdft_mat *mat);

/* As --device takes it. */
struct description device_spelling(int device);

static inline bool is_complex(imdft_type type) {
    return type == IMDFT_CF32 || type == IMDFT_CF64;
}

static inline bool is_double(imdft_type type) {
    return type == IMDFT_F64 || type == IMDFT_CF64;
}

/* Replaces the matrix by a converted copy, since a mapped one may not be written. */
bool job_convert(struct job *job, imdft_mat *mat, imdft_type type, double scale, double offset);

/* Converts to F32 or F64, or for a complex matrix to CF32 or CF64. */
bool job_set_precision(struct job *job, imdft_mat *mat, bool wants_double);

#endif
