/* The --kernel of convolve and deconvolve. */
#ifndef IMDFT_CLI_KERNEL_H
#define IMDFT_CLI_KERNEL_H

#include "job.h"
#include "kernel_spec.h"

#define KERNEL_OPTION                                                                                                  \
    { "kernel", "K", "a file (image, .npy or text), or one of these, each summing to 1:\n" KERNEL_SPEC_FORMS }

/* Starts the job, and puts the kernel in job->second as F64, scaled if --normalize-kernel is given. */
bool job_start_with_kernel(struct job *job);

#endif
