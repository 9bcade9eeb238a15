#include "commands.h"
#include "saving.h"

static bool run(struct job *job) {
    struct saving saving = saving_to(&job->arguments, job->arguments.files[1]);
    return job_start(job) && job_read(job, job->arguments.files[0], &job->result, &job->source_info) &&
           save_result(job, saving);
}

const struct command convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Change a file's format, type or range",
    .details = "Without --type and --normalize, the values and their type are kept.",
    .examples = "  imdft convert photo.jpg photo.npy\n"
                "  imdft convert result.npy result.png --normalize",
    .fewest_files = 2,
    .most_files = 2,
    .options = {saving_options},
    .prefers_cpu = true,
    .run = run,
};
