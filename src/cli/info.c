#include "commands.h"

/* Lists the GPUs up to the first that cannot be used, and says why if there is none. */
static void print_devices(void) {
    printf("imdft %s\n", imdft_version());
    for (int device = IMDFT_HOST;; device++) {
        struct description name = device_spelling(device);
        imdft_ctx *ctx = NULL;
        if (imdft_ctx_create(name.text, &ctx) != IMDFT_OK) {
            if (device <= IMDFT_CUDA(0))
                printf("no GPU (%s)\n", imdft_last_error());
            return;
        }
        printf("%s: %s\n", name.text, imdft_ctx_device_name(ctx));
        imdft_ctx_destroy(ctx);
    }
}

static bool print_file(struct job *job, const char *path) {
    if (!job_read_source(job, path))
        return false;
    printf("%s: %s, %s\n", path, describe(&job->source).text, job->source_info.format);
    return true;
}

static bool run(struct job *job) {
    if (!job_start(job))
        return false;
    if (job->arguments.file_count == 0)
        print_devices();
    bool is_done = true;
    for (int i = 0; i < job->arguments.file_count; i++)
        is_done &= print_file(job, job->arguments.files[i]);
    return is_done;
}

const struct command info_command = {
    .name = "info",
    .usage = "[FILE...]",
    .summary = "List the devices, or give each file's shape and type",
    .details = "A shape is rows x cols, then x channels if there are several.",
    .examples = "  imdft info\n"
                "  imdft info photo.png",
    .most_files = ANY_NUMBER,
    .prefers_cpu = true,
    .run = run,
};
