#include "commands.h"
#include "saving.h"
#include "transform.h"

static bool run(struct job *job) {
    struct arguments *arguments = &job->arguments;
    imdft_mul_options options = {
        .conj_b = option_is_set(arguments, "conj"), .layout = layout_from_options(job), .axes = axes_from_options(job)};
    double scale = option_number(arguments, "scale", 1);
    struct saving saving = saving_to(arguments, arguments->files[2]);
    imdft_mat *a = &job->source, *b = &job->second;
    imdft_file_info info;
    if (!job_start(job) || !job_read_source(job, arguments->files[0]) || !job_read(job, arguments->files[1], b, &info))
        return false;
    bool wants_double = is_double(a->type) || is_double(b->type);
    return job_set_precision(job, a, wants_double) && job_set_precision(job, b, wants_double) &&
           job_computed(job, imdft_mul_and_scale_spectrums(job->ctx, a, b, &job->result, scale, &options)) &&
           save_result(job, saving);
}

static const struct option options[] = {
    {"conj", NULL, "takes the conjugate of B, which correlates instead of convolving"},
    {"scale", "S", "multiplies the product by S"},
    {0},
};

const struct command mul_command = {
    .name = "mul",
    .usage = "A B OUT",
    .summary = "Multiply two spectra",
    .details = "A real B is a gain for a complex A. Two real files are spectra only with --layout ccs.\n"
               "A B of one channel or plane serves all of A's. The product has the higher of their precisions.",
    .examples = "  imdft mul image.npy kernel.npy product.npy",
    .fewest_files = 3,
    .most_files = 3,
    .options = {options, layout_options, saving_options},
    .run = run,
};
