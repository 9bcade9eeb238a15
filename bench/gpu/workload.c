#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROTATED_BYTES = 200 << 20, RUNS = 7, CALLS_A_RUN = 10, CHECKED_PIXELS = 100 };

void must_cuda(cudaError_t error) {
    if (error != cudaSuccess)
        stop(cudaGetErrorString(error));
}

struct extent parse_extent(const char *text) {
    char *end;
    long rows = strtol(text, &end, 10), cols = *end == 'x' ? strtol(end + 1, &end, 10) : rows;
    if (rows < 1 || cols < 1 || rows > INT32_MAX || cols > INT32_MAX || (*end != '\0' && *end != ','))
        stop("a size is written as 2160x3840, or 15 for 15x15");
    return (struct extent){(int)rows, (int)cols};
}

static double uniform(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 11) * 0x1p-53;
}

imdft_mat noise(struct image_kind kind, double low, double high) {
    imdft_mat mat = {0};
    must(imdft_mat_create_planes(NULL, &mat, kind.planes, kind.size.rows, kind.size.cols, IMDFT_F64, kind.channels));
    double *values = mat.data;
    for (size_t i = 0; i < mat.plane_step * (size_t)mat.planes / sizeof *values; i++) {
        double value = low + (high - low) * uniform();
        values[i] = kind.type == IMDFT_F64 ? value : kind.type == IMDFT_F32 ? (float)value : floor(value);
    }
    return mat;
}

imdft_mat noise_kernel(struct extent size, imdft_type type) {
    imdft_ctx *cpu;
    imdft_mat kernel = noise((struct image_kind){size, type, 1, 1, 0}, 0, 2.0 / size.rows / size.cols);
    must(imdft_ctx_create("cpu", &cpu));
    must(imdft_convert(cpu, &kernel, &kernel, type, 1, 0));
    imdft_ctx_destroy(cpu);
    return kernel;
}

static imdft_mat create_copies(imdft_ctx *ctx, struct image_kind kind, int copies) {
    imdft_mat stack = {0};
    must(imdft_mat_create_planes(ctx, &stack, kind.planes * copies, kind.size.rows, kind.size.cols + kind.offset,
                                 kind.type, kind.channels));
    must(imdft_mat_roi(&stack, &stack, 0, kind.offset, kind.size.rows, kind.size.cols));
    return stack;
}

/* A view that takes no reference, which keeps counting out of the timed loop. */
static imdft_mat copy_number(const struct workload *workload, const imdft_mat *stack, int number) {
    imdft_mat copy = *stack;
    copy.planes = workload->image.planes;
    copy.data = (char *)stack->data + (size_t)(number % workload->copies * copy.planes) * stack->plane_step;
    copy.owner = NULL;
    return copy;
}

struct workload workload_create(imdft_ctx *ctx, struct image_kind kind) {
    struct workload workload = {ctx, noise(kind, 0, 256), {0}, {0}, 0, 0};
    size_t bytes = workload.image.plane_step * (size_t)kind.planes / sizeof(double) * imdft_type_size(kind.type);
    workload.copies = (int)(ROTATED_BYTES / bytes) + 2;
    workload.sources = create_copies(ctx, kind, workload.copies);
    workload.results = create_copies(ctx, kind, workload.copies);
    imdft_mat first = copy_number(&workload, &workload.sources, 0);
    must(imdft_convert(ctx, &workload.image, &first, kind.type, 1, 0));
    for (int i = 1; i < workload.copies; i++) {
        imdft_mat copy = copy_number(&workload, &workload.sources, i);
        must(imdft_copy(ctx, &first, &copy));
    }
    return workload;
}

void workload_destroy(struct workload *workload) {
    imdft_mat_release(&workload->image);
    imdft_mat_release(&workload->sources);
    imdft_mat_release(&workload->results);
}

void apply_convolver(void *user, const imdft_mat *src, imdft_mat *dst) {
    must(imdft_convolver_apply(user, src, dst));
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void take_turn(struct workload *workload, timed_call call, void *user) {
    workload->turn++;
    imdft_mat src = copy_number(workload, &workload->sources, workload->turn);
    imdft_mat dst = copy_number(workload, &workload->results, workload->turn);
    call(user, &src, &dst);
}

double microseconds(struct workload *workload, timed_call call, void *user) {
    cudaEvent_t marks[RUNS + 1];
    for (int i = 0; i <= RUNS; i++)
        must_cuda(cudaEventCreate(&marks[i]));
    must(imdft_fill(workload->ctx, &workload->results, &(double){NAN}, 1, NULL));
    for (int run = 0; run <= RUNS; run++) { /* the first warms up */
        for (int i = 0; i < CALLS_A_RUN; i++)
            take_turn(workload, call, user);
        must_cuda(cudaEventRecord(marks[run], NULL));
    }
    must_cuda(cudaDeviceSynchronize());
    float milliseconds[RUNS];
    for (int run = 0; run < RUNS; run++)
        must_cuda(cudaEventElapsedTime(&milliseconds[run], marks[run], marks[run + 1]));
    for (int i = 0; i <= RUNS; i++)
        must_cuda(cudaEventDestroy(marks[i]));
    qsort(milliseconds, RUNS, sizeof milliseconds[0], compare_floats);
    return milliseconds[RUNS / 2] * 1000.0 / CALLS_A_RUN;
}

static char *last_signal_at(const imdft_mat *mat, int row, int col) {
    return (char *)mat->data + (size_t)(mat->planes - 1) * mat->plane_step + (size_t)row * mat->step +
           (((size_t)col + 1) * (size_t)mat->channels - 1) * imdft_type_size(mat->type);
}

static double value_of(const void *element, imdft_type type) {
    switch (type) {
    case IMDFT_U8: return *(const uint8_t *)element;
    case IMDFT_U16: return *(const uint16_t *)element;
    case IMDFT_F32: return *(const float *)element;
    default: return *(const double *)element;
    }
}

double sample_at(const imdft_mat *mat, int row, int col) {
    if (mat->device == IMDFT_HOST)
        return value_of(last_signal_at(mat, row, col), mat->type);
    void *element = &(double){0};
    must_cuda(cudaMemcpy(element, last_signal_at(mat, row, col), imdft_type_size(mat->type), cudaMemcpyDeviceToHost));
    return value_of(element, mat->type);
}

double direct_sum(const imdft_mat *image, const imdft_mat *kernel, int row, int col) {
    long double sum = 0;
    for (int i = 0; i < kernel->rows; i++)
        for (int j = 0; j < kernel->cols; j++) {
            int y = row + i - kernel->rows / 2, x = col + j - kernel->cols / 2;
            if (y >= 0 && y < image->rows && x >= 0 && x < image->cols)
                sum += (long double)sample_at(kernel, i, j) * sample_at(image, y, x);
        }
    return (double)sum;
}

double relative_error(struct workload *workload, const imdft_mat *kernel) {
    imdft_mat result = copy_number(workload, &workload->results, workload->turn);
    double errors = 0, squares = 0;
    for (int i = 0; i < CHECKED_PIXELS; i++) {
        int row = i < 4 ? i / 2 * (result.rows - 1) : (int)(uniform() * result.rows);
        int col = i < 4 ? i % 2 * (result.cols - 1) : (int)(uniform() * result.cols);
        double expected = direct_sum(&workload->image, kernel, row, col);
        errors += pow(sample_at(&result, row, col) - expected, 2);
        squares += expected * expected;
    }
    return sqrt(errors / squares);
}
