/* --normalize. */
#ifndef IMDFT_CLI_STRETCH_H
#define IMDFT_CLI_STRETCH_H

#include "job.h"

/* Converts job->result so that its values span the type's range, or 0 to 1 for floating point. */
bool stretch_result(struct job *job, imdft_type type);

#endif
