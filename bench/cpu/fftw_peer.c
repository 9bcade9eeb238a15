/* FFTW with FFTW_MEASURE. Its real inverse may destroy its input, which is restored outside the timing. */
#include "bench.h"
#include <math.h>

#ifdef HAS_FFTW
#include <fftw3.h>

struct job {
    fftwf_plan f32;
    fftw_plan f64;
    imdft_ctx *ctx;
    const imdft_mat *original;
    imdft_mat input;
};

static void execute(void *state) {
    const struct job *job = state;
    if (job->f32)
        fftwf_execute(job->f32);
    else
        fftw_execute(job->f64);
}

static void restore_input(void *state) {
    struct job *job = state;
    must(imdft_copy(job->ctx, job->original, &job->input));
}

#define MAKE_PLAN(prefix)                                                                                              \
    (prefix##_init_threads(), prefix##_plan_with_nthreads(threads),                                                    \
     shape->kind == IMDFT_R2C ? prefix##_plan_dft_r2c(rank, size, job.input.data, dst->data, FFTW_MEASURE)             \
     : shape->kind == IMDFT_C2R                                                                                        \
         ? prefix##_plan_dft_c2r(rank, size, job.input.data, dst->data, FFTW_MEASURE)                                  \
         : prefix##_plan_dft(rank, size, job.input.data, dst->data, FFTW_FORWARD, FFTW_MEASURE))

double time_fftw(const struct transform_case *shape, const imdft_mat *src, const imdft_mat *dst, int threads) {
    const int sizes[] = {shape->planes, shape->rows, shape->cols};
    int rank = shape->planes > 1 ? 3 : shape->rows > 1 ? 2 : 1;
    const int *size = sizes + 3 - rank;
    struct job job = {.ctx = new_context(1), .original = src};
    restore_input(&job);
    if (shape->precision == IMDFT_F32)
        job.f32 = MAKE_PLAN(fftwf);
    else
        job.f64 = MAKE_PLAN(fftw);
    restore_input(&job);
    double time = best_time(execute, shape->kind == IMDFT_C2R ? restore_input : NULL, &job);
    fftwf_destroy_plan(job.f32);
    fftw_destroy_plan(job.f64);
    imdft_mat_release(&job.input);
    imdft_ctx_destroy(job.ctx);
    return time;
}

#else

double time_fftw(const struct transform_case *shape, const imdft_mat *src, const imdft_mat *dst, int threads) {
    (void)shape;
    (void)src;
    (void)dst;
    (void)threads;
    return NAN;
}

#endif
