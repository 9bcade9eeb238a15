/* The periodic patterns in an image. */
#ifndef IMDFT_CLI_PEAKS_H
#define IMDFT_CLI_PEAKS_H

#include "job.h"

/* Prints up to `count` frequencies of job->source, which has one channel, as FY,FX: one of each mirrored pair. */
bool print_peaks(struct job *job, int count);

#endif
