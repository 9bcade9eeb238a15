#include "workload.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 4 };

static int parts_of(const struct side *side) {
    return side->type == IMDFT_CF32 || side->type == IMDFT_CF64 ? 2 : 1;
}

static struct side side_of(const imdft_plan_options *options, const int64_t *strides, int64_t distance, bool is_real) {
    imdft_type complex_type = options->precision == IMDFT_F64 ? IMDFT_CF64 : IMDFT_CF32;
    struct side side = {.type = is_real ? options->precision : complex_type};
    bool is_half = !is_real && options->kind >= IMDFT_R2C;
    int64_t reach = 1, half = options->size[options->rank - 1] / 2 + 1;
    for (int axis = LAST, given = options->rank - 1; axis > BATCH; axis--, given--) {
        side.size[axis] = given < 0 ? 1 : axis == LAST && is_half ? half : options->size[given];
        side.stride[axis] = given >= 0 && strides[given] ? strides[given] : reach;
        bool is_padded = axis == LAST && is_real && options->in_place && !strides[given];
        int64_t span = side.stride[axis] * (is_padded ? 2 * half : side.size[axis]);
        reach = span > reach ? span : reach;
    }
    side.size[BATCH] = options->batch;
    side.stride[BATCH] = distance ? distance : reach;
    return side;
}

/* In real values. */
static int64_t offset_of(const struct side *side, const int64_t at[AXES]) {
    int64_t elements = 0;
    for (int axis = 0; axis < AXES; axis++)
        elements += at[axis] * side->stride[axis];
    return elements * parts_of(side);
}

static int64_t length_of(const struct side *side) {
    const int64_t *size = side->size;
    return offset_of(side, (int64_t[]){size[0] - 1, size[1] - 1, size[2] - 1, size[3] - 1}) + 2;
}

static bool advance(int64_t at[AXES], const struct side *side, int first_axis) {
    for (int axis = LAST; axis >= first_axis; axis--) {
        if (++at[axis] < side->size[axis])
            return true;
        at[axis] = 0;
    }
    return false;
}

static void make_noise(struct workload *workload) {
    double *noise = workload->noise.data;
    unsigned short state[3] = {1, 2, 3};
    for (int i = 0; i < workload->noise.cols; i++)
        noise[i] = (float)(2 * erand48(state) - 1);
    if (workload->options.kind != IMDFT_C2R)
        return;
    /* cuFFT needs symmetry in the columns that are their own mirrors. */
    int64_t at[AXES] = {0};
    do {
        if (2 * at[LAST] % workload->dst.size[LAST] == 0)
            noise[offset_of(&workload->src, at)] = noise[offset_of(&workload->src, at) + 1] = 0;
    } while (advance(at, &workload->src, BATCH));
}

struct workload workload_create(imdft_ctx *ctx, const imdft_plan_options *options) {
    struct workload workload = {.ctx = ctx, .options = *options};
    workload.src = side_of(options, options->src_strides, options->src_distance, options->kind == IMDFT_R2C);
    workload.dst = side_of(options, options->dst_strides, options->dst_distance, options->kind == IMDFT_C2R);
    int64_t length =
        length_of(&workload.src) > length_of(&workload.dst) ? length_of(&workload.src) : length_of(&workload.dst);
    if (length > INT32_MAX)
        stop("this benchmark takes at most 2^31 - 1 real values a side");
    must(imdft_mat_create(NULL, &workload.noise, 1, (int)length, IMDFT_F64, 1));
    must(imdft_mat_create(ctx, &workload.src_buffer, 1, (int)length, options->precision, 1));
    must(options->in_place ? imdft_mat_share(&workload.src_buffer, &workload.dst_buffer)
                           : imdft_mat_create(ctx, &workload.dst_buffer, 1, (int)length, options->precision, 1));
    workload.src.data = workload.src_buffer.data;
    workload.dst.data = workload.dst_buffer.data;
    make_noise(&workload);
    return workload;
}

void workload_destroy(struct workload *workload) {
    imdft_mat_release(&workload->noise);
    imdft_mat_release(&workload->src_buffer);
    imdft_mat_release(&workload->dst_buffer);
}

void workload_reset(struct workload *workload) {
    must(imdft_fill(workload->ctx, &workload->dst_buffer, &(double){NAN}, 1, NULL));
    must(imdft_convert(workload->ctx, &workload->noise, &workload->src_buffer, workload->options.precision, 1, 0));
}

static double complex element_at(const struct side *side, const double *values) {
    return values[0] + (parts_of(side) == 2 ? I * values[1] : 0);
}

static double complex result_at(const struct workload *workload, const int64_t at[AXES]) {
    double values[2];
    imdft_mat view = {0}, pair = {values, .rows = 1, .cols = 2, .type = IMDFT_F64};
    must(imdft_mat_roi(&workload->dst_buffer, &view, 0, (int)offset_of(&workload->dst, at), 1, 2));
    must(imdft_convert(workload->ctx, &view, &pair, IMDFT_F64, 1, 0));
    imdft_mat_release(&view);
    return element_at(&workload->dst, values);
}

/* The factor of each source index along `axis` in the result at `bin`. The caller releases it. */
static imdft_mat roots_along(const struct workload *workload, int axis, int64_t bin) {
    imdft_plan_kind kind = workload->options.kind;
    int64_t length = (kind == IMDFT_C2R ? workload->dst : workload->src).size[axis];
    double sign = kind == IMDFT_C2C_FORWARD || kind == IMDFT_R2C ? -1 : 1;
    imdft_mat roots = {0};
    must(imdft_mat_create(NULL, &roots, 1, (int)length, IMDFT_CF64, 1));
    for (int64_t i = 0; i < length; i++)
        ((double complex *)roots.data)[i] = cexp(sign * 2 * M_PI * I * (double)(i * bin % length) / (double)length);
    return roots;
}

static double error_at(const struct workload *workload, const int64_t bin[AXES]) {
    imdft_mat roots[AXES] = {{0}};
    for (int axis = 1; axis < AXES; axis++)
        roots[axis] = roots_along(workload, axis, bin[axis]);
    long double real_sum = 0, imaginary_sum = 0, energy = 0;
    int64_t at[AXES] = {bin[BATCH]};
    do {
        double complex term =
            element_at(&workload->src, (double *)workload->noise.data + offset_of(&workload->src, at));
        energy += creal(term * conj(term));
        for (int axis = 1; axis < AXES; axis++)
            term *= ((double complex *)roots[axis].data)[at[axis]];
        real_sum += creal(term);
        imaginary_sum += cimag(term);
    } while (advance(at, &workload->src, BATCH + 1));
    for (int axis = 1; axis < AXES; axis++)
        imdft_mat_release(&roots[axis]);
    double complex sum = workload->options.kind == IMDFT_C2R ? 2 * real_sum : real_sum + I * imaginary_sum;
    double error = cabs(result_at(workload, bin) - sum);
    return error == 0 ? 0 : error / (double)sqrtl(energy);
}

double workload_error(const struct workload *workload) {
    double squares = 0;
    unsigned short state[3] = {4, 5, 6};
    for (int sample = 0; sample < SAMPLES; sample++) {
        int64_t bin[AXES];
        for (int axis = 0; axis < AXES; axis++)
            bin[axis] = (sample == 0 ? workload->dst.size[axis] - 1 : nrand48(state)) % workload->dst.size[axis];
        squares += pow(error_at(workload, bin), 2);
    }
    return sqrt(squares / SAMPLES);
}
