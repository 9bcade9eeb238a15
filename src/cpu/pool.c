#include "cpu/cpu.h"
#include <signal.h>
#include <unistd.h>

/* Waking a thread takes some tens of microseconds, so each must have more than that to do. */
static const double CYCLES_PER_WORKER = 120e3;

/* The passes of one call follow each other closely, so a thread looks this often before it sleeps. */
enum { SPINS = 2000 };

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static int64_t take_item(struct pool *pool) {
    return atomic_fetch_add_explicit(&pool->next_item, 1, memory_order_relaxed);
}

/* Called, and returns, with the mutex held. */
static void help_with_job(struct pool *pool) {
    const struct pool_job *job = pool->job;
    if (!job || pool->workers_joined == job->workers)
        return;
    int worker = pool->workers_joined++;
    pool->helpers_busy++;
    pthread_mutex_unlock(&pool->mutex);

    fesetenv(&pool->float_modes);
    for (int64_t item = take_item(pool); item < job->items; item = take_item(pool))
        job->run(job->task, item, worker);

    pthread_mutex_lock(&pool->mutex);
    if (--pool->helpers_busy == 0)
        pthread_cond_signal(&pool->helpers_left);
}

static void *helper_main(void *argument) {
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        unsigned seen = pool->posts;
        help_with_job(pool);
        pthread_mutex_unlock(&pool->mutex);
        for (int spin = 0; spin < SPINS && pool->posts == seen; spin++)
            relax();
        pthread_mutex_lock(&pool->mutex);
        while (pool->posts == seen)
            pthread_cond_wait(&pool->job_posted, &pool->mutex);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

/* After a fork, the mutex may be held by a thread that is gone. */
static void start_afresh(struct pool *pool) {
    pool->process = getpid();
    pool->helper_count = 0;
    pool->helpers_busy = 0;
    pool->job = NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->helpers_left, NULL);
}

/* Starts as many as the system allows. They block signals, which are for the program's own threads. */
static void start_helpers(struct pool *pool, int count) {
    if (pool->process != getpid())
        start_afresh(pool);
    if (pool->helper_count >= count)
        return;
    sigset_t blocked;
    sigset_t callers;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    pthread_sigmask(SIG_BLOCK, &blocked, &callers);
    while (pool->helper_count < count &&
           pthread_create(&pool->helpers[pool->helper_count], NULL, helper_main, pool) == 0)
        pool->helper_count++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

static void post(struct pool *pool, const struct pool_job *job) {
    pthread_mutex_lock(&pool->mutex);
    pool->job = job;
    pool->workers_joined = 1;
    fegetenv(&pool->float_modes);
    pool->posts++;
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(&pool->job_posted);
}

/* Does not wait for helpers that have yet to wake. */
static void withdraw(struct pool *pool) {
    for (int spin = 0; spin < SPINS && pool->helpers_busy > 0; spin++)
        relax();
    pthread_mutex_lock(&pool->mutex);
    pool->job = NULL;
    while (pool->helpers_busy > 0)
        pthread_cond_wait(&pool->helpers_left, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}

static void run_as_caller(const imdft_ctx *ctx, const struct pool_job *job, int64_t item) {
    double span = job->progress_to - job->progress_from;
    if (span > 0 && ctx->progress)
        context_report_progress(ctx, job->progress_from + span * (double)item / (double)job->items);
    job->run(job->task, item, 0);
}

void pool_run(imdft_ctx *ctx, const struct pool_job *job) {
    if (job->workers <= 1) {
        for (int64_t item = 0; item < job->items; item++)
            run_as_caller(ctx, job, item);
        return;
    }
    struct pool *pool = &cpu_state_of(ctx)->pool;
    start_helpers(pool, job->workers - 1);
    pool->next_item = 0;
    post(pool, job);
    for (int64_t item = take_item(pool); item < job->items; item = take_item(pool))
        run_as_caller(ctx, job, item);
    withdraw(pool);
}

int pool_workers_for(imdft_ctx *ctx, double cycles, int64_t items) {
    double worthwhile = cycles / CYCLES_PER_WORKER;
    if (worthwhile < 2 || items < 2)
        return 1;
    struct cpu_state *state = cpu_state_of(ctx);
    if (ctx->threads == 0 && state->cores == 0)
        state->cores = count_usable_cores();
    int64_t allowed = min64(min64(ctx->threads > 0 ? ctx->threads : state->cores, MAX_WORKERS), items);
    return (int)(worthwhile < (double)allowed ? worthwhile : (double)allowed);
}

void pool_stop(struct pool *pool) {
    if (pool->process != getpid())
        return;
    pthread_mutex_lock(&pool->mutex);
    pool->stopping = true;
    pool->posts++;
    pthread_cond_broadcast(&pool->job_posted);
    pthread_mutex_unlock(&pool->mutex);
    for (int i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->helpers_left);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->mutex);
}
