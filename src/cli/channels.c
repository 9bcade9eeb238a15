#include "channels.h"

#include <stdlib.h>
#include <string.h>

static imdft_status drop_last(imdft_ctx *ctx, const imdft_mat *channels, int count, imdft_mat *mat) {
    return imdft_merge(ctx, channels, count - 1, mat);
}

static imdft_status average(imdft_ctx *ctx, const imdft_mat *channels, int count, imdft_mat *mat) {
    imdft_status status = imdft_add(ctx, &channels[0], &channels[1], mat, NULL);
    for (int i = 2; i < count && status == IMDFT_OK; i++)
        status = imdft_add(ctx, mat, &channels[i], mat, NULL);
    return status == IMDFT_OK ? imdft_convert(ctx, mat, mat, 0, 1.0 / count, 0) : status;
}

static bool recombine(struct job *job, imdft_mat *mat,
                      imdft_status (*combine)(imdft_ctx *, const imdft_mat *, int, imdft_mat *)) {
    int count = mat->channels;
    imdft_mat *channels = calloc((size_t)count, sizeof *channels);
    if (!channels)
        return job_fail(job, "out of memory");
    bool is_done = job_check(job, imdft_split(job->ctx, mat, channels, count)) &&
                   job_check(job, combine(job->ctx, channels, count, mat));
    for (int i = 0; i < count; i++)
        imdft_mat_release(&channels[i]);
    free(channels);
    return is_done;
}

bool read_opaque(struct job *job, const char *path, imdft_mat *mat, imdft_file_info *info) {
    if (!job_read(job, path, mat, info))
        return false;
    bool has_alpha = mat->channels % 2 == 0 && (strcmp(info->format, "PNG") == 0 || strcmp(info->format, "BMP") == 0);
    return !has_alpha || recombine(job, mat, drop_last);
}

bool average_channels(struct job *job, imdft_mat *mat) {
    return mat->channels == 1 || recombine(job, mat, average);
}

bool read_comparable_pair(struct job *job) {
    imdft_file_info info;
    return read_opaque(job, job->arguments.files[0], &job->source, &job->source_info) &&
           read_opaque(job, job->arguments.files[1], &job->second, &info) &&
           (job->source.channels == job->second.channels ||
            (average_channels(job, &job->source) && average_channels(job, &job->second)));
}
