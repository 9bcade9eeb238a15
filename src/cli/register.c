#include "channels.h"
#include "commands.h"
#include <math.h>

/* So that -0.0001 prints as 0.000. */
static double rounded(double value) {
    return round(value * 1000) / 1000 + 0.0;
}

static bool run(struct job *job) {
    if (!job_start(job) || !read_comparable_pair(job) ||
        !job_computed(job, imdft_register(job->ctx, &job->source, &job->second, &job->result, NULL)))
        return false;
    for (int plane = 0; plane < job->result.planes; plane++) {
        const double *shift = (const double *)job->result.data + 3 * plane;
        printf("%.3f %.3f %.3f\n", rounded(shift[0]), rounded(shift[1]), rounded(shift[2]));
    }
    return true;
}

const struct command register_command = {
    .name = "register",
    .usage = "A B",
    .summary = "Measure the shift between two images",
    .details = "Prints ROWS COLS PEAK, a line for each plane: how far B's content lies below and right of A's, and\n"
               "the peak's strength, from 0 for nothing in common to 1.",
    .examples = "  imdft register frame1.png frame2.png",
    .fewest_files = 2,
    .most_files = 2,
    .run = run,
};
