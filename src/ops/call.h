/* What every operation does round its back-end call: bring sources to the device, find or make dst, and keep
 * overlap harmless. dst changes only once everything has succeeded.
 *
 *     struct call call;
 *     TRY(call_begin(&call, ctx, "convert"));
 *     return call_end(&call, convert(&call, src, dst));
 *
 * where the inner function checks its arguments, then takes call_source, then call_result, then does the work. */
#ifndef IMDFT_OPS_CALL_H
#define IMDFT_OPS_CALL_H

#include "core/context.h"
#include "core/elements.h"
#include "core/error.h"
#include "core/mat.h"

enum { CALL_SOURCES = 4, CALL_RESULTS = 2 };

struct call_output {
    imdft_mat *dst;
    imdft_mat target; /* dst, or the new matrix that will replace it */
    imdft_mat work;   /* target, or scratch that is copied to it */
    bool is_new;
};

struct call {
    imdft_ctx *ctx;
    int scratch_mark;
    int home; /* where the first source lives */
    bool must_wait;
    int source_count, result_count;
    struct grid sources[CALL_SOURCES];
    struct call_output results[CALL_RESULTS];
};

imdft_status call_begin(struct call *call, imdft_ctx *ctx, const char *name);

/* Delivers the results if `status` is IMDFT_OK, gives scratch back, and returns the outcome. */
imdft_status call_end(struct call *call, imdft_status status);

/* mat_check, and that the matrix is on the host or the context's device. */
imdft_status call_check(const struct call *call, const char *name, const imdft_mat *mat, imdft_mat *checked);

/* `ready` is the checked matrix itself if the back end can read it, else a copy in scratch. */
imdft_status call_source(struct call *call, const imdft_mat *checked, imdft_mat *ready);

/* The same for a kernel: from the host it is read before the call returns, which need not wait. */
imdft_status call_kernel(struct call *call, const imdft_mat *checked, imdft_mat *ready);

/* Tells call_result of a source that the operation reads where it lies. */
void call_note_source(struct call *call, const imdft_mat *checked);

/* Makes call_end wait if the matrix is not on the context's device. */
imdft_status call_wait_for(struct call *call, const imdft_mat *checked);

enum sharing {
    RESULT_APART,       /* from every source */
    RESULT_IN_PLACE,    /* or coinciding with one: each element is read only to make the same element */
    RESULT_UPDATED,     /* and starting out with dst's values, unless call_result_is_new */
    RESULT_ANY_PLACE,   /* apart, but it may be on the host, and misaligned */
    RESULT_ANY_OVERLAP, /* the operation itself keeps overlap harmless */
};

/* `ready` is where the back end writes a result of this shape. */
imdft_status call_result(struct call *call, imdft_mat *dst, struct shape shape, enum sharing sharing, imdft_mat *ready);

/* Whether the last call_result allocated its dst. */
bool call_result_is_new(const struct call *call);

/* A continuous matrix in scratch, on the context's device, until call_end. Public calls on ctx may use it. */
imdft_status call_temporary(struct call *call, struct shape shape, imdft_mat *temporary);

/* call_source and call_result, for an operation that goes straight to the back end. */
imdft_status call_source_grid(struct call *call, const imdft_mat *checked, struct grid *ready);
imdft_status call_result_grid(struct call *call, imdft_mat *dst, struct shape shape, enum sharing sharing,
                              struct grid *ready);

/* All of an operation that is one element job with one input. */
imdft_status call_map(struct call *call, const imdft_mat *checked, imdft_mat *dst, struct shape shape,
                      enum sharing sharing, struct element_job job);

#endif
