/* The ways to do an element job. All give the rule's own results; those that return false have done nothing. */
#ifndef IMDFT_CPU_ELEMENTS_ELEMENTS_H
#define IMDFT_CPU_ELEMENTS_ELEMENTS_H

#include "cpu/cpu.h"

/* Any job, one element at a time. */
void run_by_rule(imdft_ctx *ctx, const struct element_job *job);

/* Conversions, products and sums, in vectors. */
bool run_in_vectors(imdft_ctx *ctx, const struct element_job *job);

/* A plain transpose of elements of 4 or 8 bytes. */
bool run_as_transpose(imdft_ctx *ctx, const struct element_job *job);

/* A job cut into boxes that suit the cache, each a pile of runs along the last axis. */
struct boxes {
    struct element_job job; /* with its axes joined and reordered */
    int64_t extent[AXIS_COUNT];
    struct grid layout; /* its sizes count the boxes */
};

/* For a rule that reads its inputs at the element's own place only. */
struct boxes cut_into_boxes(const struct element_job *job, int inputs);

/* The job for one box. */
struct element_job box_job(const struct boxes *boxes, int inputs, int64_t index);

#endif
