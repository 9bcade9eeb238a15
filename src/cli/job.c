#include "job.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool job_fail(struct job *job, const char *format, ...) {
    progress_erase(&job->progress);
    va_list values;
    va_start(values, format);
    fputs("imdft: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return false;
}

void job_lap(struct job *job, const char *format, ...) {
    if (!option_is_set(&job->arguments, "verbose"))
        return;
    double elapsed = milliseconds() - job->lap_start;
    progress_erase(&job->progress);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, ", %.2f ms\n", elapsed);
    job->lap_start = milliseconds();
}

bool job_check(struct job *job, imdft_status status) {
    return status == IMDFT_OK || job_fail(job, "%s", imdft_last_error());
}

struct description describe(const imdft_mat *mat) {
    char planes[24] = "", channels[16] = "";
    if (mat->planes > 1)
        snprintf(planes, sizeof planes, "%d planes of ", mat->planes);
    if (mat->channels > 1)
        snprintf(channels, sizeof channels, "x%d", mat->channels);
    struct description description;
    snprintf(description.text, sizeof description.text, "%s%dx%d%s %s", planes, mat->rows, mat->cols, channels,
             imdft_type_name(mat->type));
    return description;
}

struct description device_spelling(int device) {
    struct description spelling = {"cpu"};
    if (device != IMDFT_HOST)
        snprintf(spelling.text, sizeof spelling.text, "cuda:%d", device - IMDFT_CUDA(0));
    return spelling;
}

bool job_start(struct job *job) {
    struct arguments *arguments = &job->arguments;
    int threads = option_count(arguments, "threads", INT_MAX);
    size_t memory_limit = option_bytes(arguments, "memory-limit");
    job->read_options.max_bytes = option_bytes(arguments, "max-bytes");
    job->read_options.stack |= option_is_set(arguments, "stack");
    job->read_options.map = 1;
    if (arguments->is_wrong)
        return false;

    job->lap_start = milliseconds();
    const char *device = option_text(arguments, "device");
    imdft_status status = imdft_ctx_create(!device && arguments->command->prefers_cpu ? "cpu" : device, &job->ctx);
    if (status == IMDFT_ERROR_ARGUMENT)
        return usage_error(arguments, "--device is '%s', but must be auto, cpu, cuda or cuda:N", device);
    if (!job_check(job, status) || !job_check(job, imdft_ctx_set_threads(job->ctx, threads)) ||
        !job_check(job, imdft_ctx_set_memory_limit(job->ctx, memory_limit)))
        return false;
    job_lap(job, "device %s: %s", device_spelling(imdft_ctx_device(job->ctx)).text, imdft_ctx_device_name(job->ctx));
    return true;
}

void job_free(struct job *job) {
    progress_erase(&job->progress);
    imdft_mat_release(&job->source);
    imdft_mat_release(&job->second);
    imdft_mat_release(&job->result);
    imdft_ctx_destroy(job->ctx);
    arguments_free(&job->arguments);
}

bool job_read(struct job *job, const char *path, imdft_mat *mat, imdft_file_info *info) {
    imdft_mat_release(mat);
    imdft_status status = imdft_read_with_info(path, mat, info, &job->read_options);
    if (status == IMDFT_ERROR_LIMIT)
        return job_fail(job, "%s (--max-bytes sets the limit)", imdft_last_error());
    if (!job_check(job, status))
        return false;
    job_lap(job, "%s %s: %s", info->mapped ? "mapped" : "read", path, describe(mat).text);
    return true;
}

bool job_read_source(struct job *job, const char *path) {
    return job_read(job, path, &job->source, &job->source_info);
}

bool job_computed(struct job *job, imdft_status status) {
    if (!job_check(job, status))
        return false;
    const char *algorithm = imdft_ctx_last_algorithm(job->ctx);
    job_lap(job, "%s on %s%s%s", job->arguments.command->name, device_spelling(imdft_ctx_device(job->ctx)).text,
            algorithm[0] ? ": " : "", algorithm);
    return true;
}

bool job_convert(struct job *job, imdft_mat *mat, imdft_type type, double scale, double offset) {
    imdft_mat converted = {0};
    if (!job_check(job, imdft_convert(job->ctx, mat, &converted, type, scale, offset)))
        return false;
    imdft_mat_release(mat);
    *mat = converted;
    return true;
}

bool job_set_precision(struct job *job, imdft_mat *mat, bool wants_double) {
    imdft_type type = wants_double ? IMDFT_F64 : IMDFT_F32;
    if (is_complex(mat->type))
        type = wants_double ? IMDFT_CF64 : IMDFT_CF32;
    return mat->type == type || job_convert(job, mat, type, 1, 0);
}
