/* Fewer channels, for the subcommands that look at an image's content rather than filter it. */
#ifndef IMDFT_CLI_CHANNELS_H
#define IMDFT_CLI_CHANNELS_H

#include "job.h"

/* Reads a file without its alpha channel. Only PNG and BMP are known to have one. */
bool read_opaque(struct job *job, const char *path, imdft_mat *mat, imdft_file_info *info);

/* In place. */
bool average_channels(struct job *job, imdft_mat *mat);

/* Reads the first two files into job->source and job->second, both as grey if their channels differ. */
bool read_comparable_pair(struct job *job);

#endif
