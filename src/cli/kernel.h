/* The options that convolve, deconvolve and filter share: the kernel and the border. */
#ifndef IMDFT_CLI_KERNEL_H
#define IMDFT_CLI_KERNEL_H

#include "job.h"
#include "kernel_spec.h"

#define KERNEL_OPTION                                                                                                  \
    { "kernel", "K", "a file (image, .npy or text), or one of these, each summing to 1:\n" KERNEL_SPEC_FORMS }

/* In the order of imdft_border. */
#define BORDER_OPTIONS(help)                                                                                           \
    {"border", "constant|replicate|reflect|reflect101|wrap", "what lies outside the image; " help}, {                  \
        "border-value", "V", "the value for --border constant; by default 0"                                           \
    }

struct border {
    imdft_border kind;
    double value;
};

/* A value with no --border means a constant one. */
struct border border_from_options(struct arguments *arguments);

/* Starts the job, and puts the kernel in job->second as F64, scaled if --normalize-kernel is given. */
bool job_start_with_kernel(struct job *job);

#endif
