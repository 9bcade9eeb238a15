#include "commands.h"
#include "saving.h"
#include "transform.h"

static bool run(struct job *job) {
    return run_transform(job, option_is_set(&job->arguments, "real") ? imdft_idft_real : imdft_idft);
}

static const struct option options[] = {
    {"real", NULL, "IN is the spectrum of a real image, which is the result"},
    {0},
};

const struct command idft_command = {
    .name = "idft",
    .usage = "IN OUT",
    .summary = "Take the inverse Fourier transform",
    .details = "Nothing is scaled by default: --scale n undoes 'imdft dft'. A half spectrum cannot tell an odd width\n"
               "from an even one, so --real needs the image's width as --cols (or --rows, with --axes cols).",
    .examples = "  imdft idft spectrum.npy photo.png --real --cols 640 --scale n --type u8",
    .fewest_files = 2,
    .most_files = 2,
    .options = {options, layout_options, transform_options, saving_options},
    .run = run,
};
