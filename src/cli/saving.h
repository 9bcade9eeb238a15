/* How a result is saved: its type, its range and its file. */
#ifndef IMDFT_CLI_SAVING_H
#define IMDFT_CLI_SAVING_H

#include "job.h"

extern const struct option saving_options[];

struct saving {
    const char *path;
    imdft_type type; /* 0: the result's own */
    bool normalize;
    bool type_is_asked;
    int quality;
};

/* Reads the options above. */
struct saving saving_to(struct arguments *arguments, const char *path);

/* Whether the path is a .npy or text, which hold plain numbers rather than a picture. */
bool is_array_file(const char *path);
bool has_extension(const char *path, const char *extension);

/* For a filtered copy of the source: settles the type, and checks the file before the work is done. */
bool saving_prepare_filtered(struct job *job, struct saving *saving);

/* What the library's call should make; 0 is floating point. */
imdft_type saving_work_type(const struct saving *saving);

imdft_write_options saving_write_options(const struct job *job, const struct saving *saving);

/* Writes job->result, which it may convert. */
bool save_result(struct job *job, struct saving saving);

#endif
