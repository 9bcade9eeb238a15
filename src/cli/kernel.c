#include "kernel.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Leaves job->second empty if the text is a file's name. */
static bool make_named_kernel(struct job *job, const char *text) {
    struct arguments *arguments = &job->arguments;
    struct kernel_spec spec;
    enum spec_reading reading = kernel_spec_parse(text, &spec);
    if (reading != SPEC_IS_GOOD && access(text, F_OK) == 0)
        return true;
    if (reading == SPEC_IS_MALFORMED)
        return usage_error(arguments, "--kernel is '%s', but its form is %s", text, spec.form);
    if (reading == SPEC_IS_NO_SPEC)
        return !strchr(text, ':') || strchr(text, '/') ||
               usage_error(arguments, "--kernel is '%s', but must be a file, " KERNEL_SPEC_FORMS, text);
    imdft_status status = kernel_spec_make(&spec, &job->second);
    if (status == IMDFT_ERROR_ARGUMENT)
        return usage_error(arguments, "--kernel is '%s': %s", text, imdft_last_error());
    return job_check(job, status);
}

/* One channel of one plane of the continuous kernel. */
static bool prepare_weights(struct job *job, const char *path, double *weights) {
    size_t step = (size_t)job->second.channels, end = (size_t)job->second.rows * (size_t)job->second.cols * step;
    double sum = 0, size = 0;
    for (size_t i = 0; i < end; i += step) {
        sum += weights[i];
        size += fabs(weights[i]);
    }
    if (!isfinite(size))
        return job_fail(job, "%s: the kernel holds NaN or infinity", path);
    if (!option_is_set(&job->arguments, "normalize-kernel"))
        return true;
    if (fabs(sum) <= size * FLT_EPSILON) /* 0, but for the rounding of stored weights */
        return job_fail(job, "%s: the kernel sums to 0, so --normalize-kernel cannot make it sum to 1", path);
    for (size_t i = 0; i < end; i += step)
        weights[i] /= sum;
    return true;
}

static bool read_kernel(struct job *job, const char *path) {
    imdft_mat *kernel = &job->second;
    imdft_file_info info;
    if (!job_read(job, path, kernel, &info))
        return false;
    if (is_complex(kernel->type))
        return job_fail(job, "%s: a kernel must be real, but this is %s", path, describe(kernel).text);
    bool is_ready = job_convert(job, kernel, IMDFT_F64, 1, 0);
    for (int plane = 0; plane < kernel->planes; plane++)
        for (int channel = 0; channel < kernel->channels && is_ready; channel++)
            is_ready = prepare_weights(job, path,
                                       (double *)kernel->data + plane * kernel->plane_step / sizeof(double) + channel);
    return is_ready;
}

bool job_start_with_kernel(struct job *job) {
    const char *text = option_text(&job->arguments, "kernel");
    if (!text)
        return usage_error(&job->arguments, "%s needs --kernel: a file, " KERNEL_SPEC_FORMS,
                           job->arguments.command->name);
    return !job->arguments.is_wrong && make_named_kernel(job, text) && job_start(job) &&
           (job->second.data || read_kernel(job, text));
}
