#include "channels.h"
#include "commands.h"
#include "peaks.h"
#include "saving.h"
#include <limits.h>

static bool make_picture(struct job *job, struct saving saving) {
    imdft_mat *result = &job->result;
    imdft_dft_options full = {.layout = IMDFT_LAYOUT_FULL};
    bool shows_phase = option_is_set(&job->arguments, "phase");
    if (!is_array_file(saving.path)) {
        saving.normalize |= saving.type < IMDFT_F32;
        saving.type = saving.type ? saving.type : IMDFT_U8;
    }
    if (job->source_info.axes == 3 && !job->read_options.stack) /* the channels are gone */
        job->source_info.axes = 2;
    return job_computed(job, imdft_dft(job->ctx, &job->source, result, &full)) &&
           job_check(job, (shows_phase ? imdft_phase : imdft_log_magnitude)(job->ctx, result, result)) &&
           job_check(job, imdft_fftshift(job->ctx, result, result, IMDFT_AXES_2D)) && save_result(job, saving);
}

static bool run(struct job *job) {
    struct arguments *arguments = &job->arguments;
    struct saving saving = saving_to(arguments, arguments->files[1]);
    int peaks = option_count(arguments, "peaks", INT_MAX);
    if (!saving.path && !peaks)
        usage_error(arguments, "spectrum needs an output file, or --peaks");
    return job_start(job) && read_opaque(job, arguments->files[0], &job->source, &job->source_info) &&
           average_channels(job, &job->source) && (!peaks || print_peaks(job, peaks)) &&
           (!saving.path || make_picture(job, saving));
}

static const struct option options[] = {
    {"phase", NULL, "shows the phase instead of the magnitude"},
    {"peaks", "N", "prints the N strongest frequencies as FY,FX, for 'imdft filter --notch'"},
    {0},
};

const struct command spectrum_command = {
    .name = "spectrum",
    .usage = "IN [OUT]",
    .summary = "Make a picture of the spectrum, or list its peaks",
    .details = "The picture is ln(1 + magnitude) of the mean of the colours, with zero frequency in the centre.\n"
               "An image is stretched from black to white; a .npy or text keeps the values.",
    .examples = "  imdft spectrum photo.png spectrum.png\n"
                "  imdft spectrum scan.png --peaks 2",
    .fewest_files = 1,
    .most_files = 2,
    .options = {options, saving_options},
    .run = run,
};
