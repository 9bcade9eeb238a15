#include "transform.h"

#include "saving.h"
#include <limits.h>

const struct option layout_options[] = {
    {"axes", "2d|rows|cols|3d", "what is transformed; 3d implies --stack"},
    {"layout", "half|full|ccs",
     "of a real image's spectrum: NumPy's rfft2 (the default), fft2, or OpenCV's packed one"},
    {0},
};

const struct option transform_options[] = {
    {"scale", "none|n|sqrt", "divides by nothing (the default), the transform's size, or its square root"},
    {"rows", "N", "the transform's size: more than the input's pads with zeros, less crops"},
    {"cols", "N", "likewise"},
    {"planes", "N", "likewise, with --axes 3d"},
    {0},
};

imdft_axes axes_from_options(struct job *job) {
    imdft_axes axes = (imdft_axes)option_choice(&job->arguments, "axes", IMDFT_AXES_2D);
    job->read_options.stack = axes == IMDFT_AXES_3D;
    return axes;
}

imdft_layout layout_from_options(struct job *job) {
    return (imdft_layout)option_choice(&job->arguments, "layout", IMDFT_LAYOUT_HALF);
}

bool run_transform(struct job *job, transform_call transform) {
    struct arguments *arguments = &job->arguments;
    imdft_dft_options options = {.axes = axes_from_options(job),
                                 .layout = layout_from_options(job),
                                 .scale = (imdft_scale)option_choice(arguments, "scale", IMDFT_SCALE_NONE),
                                 .rows = option_count(arguments, "rows", INT_MAX),
                                 .cols = option_count(arguments, "cols", INT_MAX),
                                 .planes = option_count(arguments, "planes", INT_MAX),
                                 .nonzero_rows = option_count(arguments, "nonzero-rows", INT_MAX)};
    struct saving saving = saving_to(arguments, arguments->files[1]);
    if (!job_start(job) || !job_read_source(job, arguments->files[0]) ||
        (is_double(saving.type) && !job_set_precision(job, &job->source, true)))
        return false;

    imdft_status status = transform(job->ctx, &job->source, &job->result, &options);
    if (status == IMDFT_ERROR_ARGUMENT && transform == imdft_idft_real && !options.cols && !options.rows &&
        options.layout == IMDFT_LAYOUT_HALF)
        return job_fail(job, "%s (--cols and --rows give the size, and --layout another layout)", imdft_last_error());
    if (!job_computed(job, status))
        return false;
    if (is_complex(job->result.type) && (saving.type == IMDFT_F32 || saving.type == IMDFT_F64))
        saving.type = saving.type == IMDFT_F64 ? IMDFT_CF64 : IMDFT_CF32;
    return save_result(job, saving);
}
