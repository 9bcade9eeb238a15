#include "saving.h"

#include "stretch.h"
#include <string.h>
#include <strings.h>

const struct option saving_options[] = {
    {"type", "u8|u16|s16|s32|f32|f64|cf32|cf64", "of the output; integers round and saturate"},
    {"normalize", NULL, "stretches the values over the type's range, or over 0..1 for floating point"},
    {"quality", "N", "of a JPEG, 1 to 100; by default 95"},
    {0},
};

struct saving saving_to(struct arguments *arguments, const char *path) {
    return (struct saving){.path = path,
                           .type = (imdft_type)option_choice(arguments, "type", IMDFT_U8),
                           .type_is_asked = option_is_set(arguments, "type"),
                           .normalize = option_is_set(arguments, "normalize"),
                           .quality = option_count(arguments, "quality", 100)};
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

bool is_array_file(const char *path) {
    return has_extension(path, "npy") || has_extension(path, "txt") || has_extension(path, "csv") ||
           has_extension(path, "tsv");
}

imdft_write_options saving_write_options(const struct job *job, const struct saving *saving) {
    int axes = job->source_info.axes;
    return (imdft_write_options){.quality = saving->quality, .stack = job->read_options.stack, .axes = axes ? axes : 2};
}

/* Sets the type, which is `like`'s unless one is chosen, and makes sure that the file's format holds it. */
static bool settle_type(struct job *job, struct saving *saving, imdft_mat like) {
    imdft_type type = saving->type ? saving->type : like.type;
    like.type = IMDFT_U8; /* every format holds it, so any other obstacle shows first */
    if (!job_check(job, imdft_write_check(saving->path, &like, NULL)))
        return false;
    like.type = saving->type = type;
    if (imdft_write_check(saving->path, &like, NULL) == IMDFT_OK)
        return true;
    if (is_complex(type))
        return job_fail(job,
                        "%s; --type and --normalize cannot make complex values real: write .npy, or use "
                        "'imdft spectrum' for a picture",
                        imdft_last_error());
    if (!saving->normalize || saving->type_is_asked)
        return job_fail(job, "%s; add --type u8 to round and clip the values, or --normalize to stretch them to fit",
                        imdft_last_error());
    saving->type = IMDFT_U8;
    return true;
}

bool saving_prepare_filtered(struct job *job, struct saving *saving) {
    imdft_mat like = job->source;
    if (is_array_file(saving->path))
        like.type = is_double(like.type) ? IMDFT_F64 : IMDFT_F32;
    return settle_type(job, saving, like);
}

imdft_type saving_work_type(const struct saving *saving) {
    return (saving->normalize && saving->type != IMDFT_F64) || is_complex(saving->type) ? 0 : saving->type;
}

static bool convert_result(struct job *job, const struct saving *saving) {
    if (saving->normalize)
        return stretch_result(job, saving->type);
    return job->result.type == saving->type || job_convert(job, &job->result, saving->type, 1, 0);
}

bool save_result(struct job *job, struct saving saving) {
    imdft_write_options options = saving_write_options(job, &saving);
    if (!settle_type(job, &saving, job->result) || !convert_result(job, &saving) ||
        !job_check(job, imdft_write(saving.path, &job->result, &options)))
        return false;
    job_lap(job, "wrote %s: %s", saving.path, describe(&job->result).text);
    return true;
}
