#include "channels.h"
#include "commands.h"
#include "saving.h"

static bool print_best_places(struct job *job) {
    imdft_mat scores = {0}, places = {0};
    bool found = job_check(job, imdft_maximum(job->ctx, &job->result, &scores, &places));
    for (int plane = 0; found && plane < scores.planes; plane++) {
        const int32_t *place = (const int32_t *)places.data + 2 * plane;
        printf("%d %d %.6f\n", place[0], place[1], ((const double *)scores.data)[plane]);
    }
    imdft_mat_release(&scores);
    imdft_mat_release(&places);
    return found;
}

static bool run(struct job *job) {
    struct saving saving = saving_to(&job->arguments, job->arguments.files[2]);
    imdft_match_options options = {.type = saving.type == IMDFT_F64 ? IMDFT_F64 : 0};
    return job_start(job) && read_comparable_pair(job) &&
           job_computed(job, imdft_match_template(job->ctx, &job->source, &job->second, &job->result, &options)) &&
           print_best_places(job) && (!saving.path || save_result(job, saving));
}

const struct command match_command = {
    .name = "match",
    .usage = "IN TEMPLATE [OUT]",
    .summary = "Find a template in an image",
    .details = "Prints ROW COL SCORE for the top-left corner of the best place, a line for each plane. The score is\n"
               "the correlation coefficient, from -1 to 1. OUT gets the score of every place.",
    .examples = "  imdft match page.png letter.png\n"
                "  imdft match page.png letter.png scores.png --normalize",
    .fewest_files = 2,
    .most_files = 3,
    .options = {saving_options},
    .run = run,
};
