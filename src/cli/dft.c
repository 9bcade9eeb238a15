#include "commands.h"
#include "saving.h"
#include "transform.h"

static bool run(struct job *job) {
    return run_transform(job, imdft_dft);
}

static const struct option options[] = {
    {"nonzero-rows", "N", "the input's rows from here on count as zero"},
    {0},
};

const struct command dft_command = {
    .name = "dft",
    .usage = "IN OUT",
    .summary = "Take the Fourier transform",
    .details = "OUT is usually a .npy, since a spectrum is complex; 'imdft spectrum' makes a picture.\n"
               "Integers are transformed in single precision, or in double with --type f64.",
    .examples = "  imdft dft photo.png spectrum.npy\n"
                "  imdft dft volume.npy spectrum.npy --axes 3d --layout full",
    .fewest_files = 2,
    .most_files = 2,
    .options = {layout_options, transform_options, options, saving_options},
    .run = run,
};
