#include "border.h"
#include "commands.h"
#include "saving.h"
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* To the library, a cut-off of 0 means none. */
static double cut_off(struct arguments *arguments, const char *name) {
    double frequency = option_number(arguments, name, 0);
    if (option_is_set(arguments, name) && (frequency <= 0 || frequency > 1))
        usage_error(arguments,
                    "--%s is %g, but must be above 0 and at most 1: it is in cycles per pixel, so detail "
                    "10 pixels wide has 0.1",
                    name, frequency);
    return frequency;
}

static void read_band(struct arguments *arguments, imdft_filter_options *options) {
    options->lowpass = cut_off(arguments, "lowpass");
    options->highpass = cut_off(arguments, "highpass");
    double band[2];
    if (!option_numbers(arguments, "bandpass", band, 2))
        return;
    if (options->lowpass > 0 || options->highpass > 0)
        usage_error(arguments, "--bandpass takes the place of --lowpass and --highpass");
    if (band[0] <= 0 || band[0] >= band[1] || band[1] > 1)
        usage_error(arguments, "--bandpass is %g,%g, but needs 0 < F1 < F2 <= 1", band[0], band[1]);
    options->highpass = band[0];
    options->lowpass = band[1];
}

static int read_notches(struct arguments *arguments, imdft_notch *notches) {
    int count = 0;
    for (int i = 0; i < arguments->given_count; i++) {
        const struct given_option *given = &arguments->given[i];
        double values[3];
        if (strcmp(given->option->name, "notch") != 0 || !given_numbers(arguments, given, values, 3))
            continue;
        if (fabs(values[0]) > 0.5 || fabs(values[1]) > 0.5 || values[2] <= 0)
            usage_error(arguments, "--notch is %s, but needs FY and FX within -0.5..0.5 and a radius above 0",
                        given->value);
        notches[count++] = (imdft_notch){values[0], values[1], values[2]};
    }
    return count;
}

static bool filter_with(struct job *job, imdft_notch *notches) {
    struct arguments *arguments = &job->arguments;
    struct border border = border_from_options(arguments);
    imdft_filter_options options = {
        .notches = notches,
        .notch_count = read_notches(arguments, notches),
        .shape = (imdft_filter_shape)option_choice(arguments, "shape", IMDFT_FILTER_GAUSSIAN),
        .order = option_count(arguments, "order", INT_MAX),
        .border = border.kind,
        .border_value = border.value,
        .keep_mean = option_is_set(arguments, "keep-mean"),
    };
    read_band(arguments, &options);
    if (options.lowpass == 0 && options.highpass == 0 && options.notch_count == 0)
        usage_error(arguments, "filter needs --lowpass, --highpass, --bandpass or --notch");
    if (options.order && options.shape != IMDFT_FILTER_BUTTERWORTH)
        usage_error(arguments, "--order needs --shape butterworth");
    struct saving saving = saving_to(arguments, arguments->files[1]);
    if (!job_start(job) || !job_read_source(job, arguments->files[0]) || !saving_prepare_filtered(job, &saving))
        return false;
    options.type = saving_work_type(&saving);
    return job_computed(job, imdft_filter(job->ctx, &job->source, &job->result, &options)) && save_result(job, saving);
}

static bool run(struct job *job) {
    imdft_notch *notches = calloc((size_t)job->arguments.given_count + 1, sizeof *notches);
    bool is_done = notches ? filter_with(job, notches) : job_fail(job, "out of memory");
    free(notches);
    return is_done;
}

static const struct option options[] = {
    {"lowpass", "F", "keeps the frequencies below F"},
    {"highpass", "F", "keeps those above F"},
    {"bandpass", "F1,F2", "keeps those between"},
    {"notch", "FY,FX,RADIUS", "removes a periodic pattern, at its mirrored frequency too; may be repeated"},
    {"shape", "gaussian|butterworth|ideal", "of the cut; by default gaussian, which does not ring"},
    {"order", "N", "of a Butterworth filter; by default 2"},
    {"keep-mean", NULL, "keeps the mean brightness, so that a high-pass does not clip to black"},
    BORDER_OPTIONS("by default reflect101; wrap pads nothing"),
    {0},
};

const struct command filter_command = {
    .name = "filter",
    .usage = "IN OUT",
    .summary = "Keep or remove frequencies",
    .details = "Frequencies are in cycles per pixel: stripes 10 pixels apart have 0.1, and 0.5 is the finest.\n"
               "A .npy or text output is floating point; an image has the input's type.",
    .examples = "  imdft filter photo.png soft.png --lowpass 0.05\n"
                "  imdft filter page.png even.png --highpass 0.01 --keep-mean\n"
                "  imdft filter scan.png clean.png --notch 0.1,0.25,0.01",
    .fewest_files = 2,
    .most_files = 2,
    .options = {options, saving_options},
    .run = run,
};
