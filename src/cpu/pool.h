/* A context's helper threads. They start on first need, and the calling thread always works too. */
#ifndef IMDFT_CPU_POOL_H
#define IMDFT_CPU_POOL_H

#include <fenv.h>
#include <imdft/context.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { MAX_WORKERS = 256 };

/* Items that may run in any order. `worker` is below `workers`, and no two threads have the same one. */
struct pool_job {
    void (*run)(const void *task, int64_t item, int worker);
    const void *task;
    int64_t items;
    int workers;
    double progress_from, progress_to; /* the part of the call that this job is; equal for no reports */
};

struct pool {
    pid_t process; /* that started the helpers: a forked child has none of them. 0 before the first start */
    pthread_mutex_t mutex;
    pthread_cond_t job_posted, helpers_left;
    pthread_t helpers[MAX_WORKERS - 1];
    int helper_count;
    bool stopping;

    const struct pool_job *job; /* NULL once helpers may no longer join */
    fenv_t float_modes;         /* the caller's, so that every thread rounds alike */
    int workers_joined;
    atomic_uint posts;
    atomic_int helpers_busy;
    _Alignas(64) atomic_int_fast64_t next_item;
};

/* How many threads are worth using for work that takes one of them about this long. */
int pool_workers_for(imdft_ctx *ctx, double cycles, int64_t items);

/* Returns when every item is done. It cannot fail: without helpers the caller does it all. */
void pool_run(imdft_ctx *ctx, const struct pool_job *job);

void pool_stop(struct pool *pool);

#endif
