#include "border.h"
#include "commands.h"
#include "kernel.h"
#include "saving.h"
#include <limits.h>

static const double DEFAULT_NOISE = 0.01;

static bool run(struct job *job) {
    struct arguments *arguments = &job->arguments;
    double noise = option_number(arguments, "noise", DEFAULT_NOISE);
    int iterations = option_count(arguments, "iterations", INT_MAX);
    if (noise < 0)
        usage_error(arguments, "--noise is %g, but must be 0 or more", noise);
    if (iterations && option_is_set(arguments, "noise"))
        usage_error(arguments, "--noise (Wiener) and --iterations (Richardson-Lucy) choose different methods");
    struct border border = border_from_options(arguments);
    struct saving saving = saving_to(arguments, arguments->files[1]);
    if (!job_start_with_kernel(job) || !job_read_source(job, arguments->files[0]) ||
        !saving_prepare_filtered(job, &saving))
        return false;

    imdft_deconvolve_options options = {
        .border = border.kind, .border_value = border.value, .type = saving_work_type(&saving)};
    const imdft_mat *image = &job->source, *kernel = &job->second;
    imdft_status status = iterations
                              ? imdft_richardson_lucy(job->ctx, image, kernel, &job->result, iterations, &options)
                              : imdft_wiener(job->ctx, image, kernel, &job->result, noise, &options);
    return job_computed(job, status) && save_result(job, saving);
}

static const struct option options[] = {
    KERNEL_OPTION,
    {"noise", "RATIO", "Wiener's method: noise power over signal power; by default 0.01, and less is sharper"},
    {"iterations", "N", "the Richardson-Lucy method instead; try 30"},
    BORDER_OPTIONS("by default unknown, as round a photograph"),
    {0},
};

const struct command deconvolve_command = {
    .name = "deconvolve",
    .usage = "IN OUT --kernel K",
    .summary = "Undo a known blur",
    .details = "The kernel is scaled to sum to 1, and the mean brightness is kept.\n"
               "A .npy or text output is floating point; an image has the input's type.",
    .examples = "  imdft deconvolve shaken.png sharp.png --kernel motion:35,0 --noise 0.01\n"
                "  imdft deconvolve stars.tif sharp.tif --kernel psf.npy --iterations 30",
    .fewest_files = 2,
    .most_files = 2,
    .options = {options, saving_options},
    .run = run,
};
