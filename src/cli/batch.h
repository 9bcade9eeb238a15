/* The files of a subcommand that takes either IN OUT, or IN... FOLDER. */
#ifndef IMDFT_CLI_BATCH_H
#define IMDFT_CLI_BATCH_H

#include "job.h"

typedef bool (*batch_step)(struct job *job, const char *input, const char *output, void *user);

/* Gives a usage error unless the files have one of the two forms. */
void batch_check_files(struct arguments *arguments);

/* Runs the step on each input, and goes on past one that fails. True if none did. */
bool batch_run(struct job *job, batch_step step, void *user);

#endif
