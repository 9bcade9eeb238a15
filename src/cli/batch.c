#include "batch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/* A name with an extension is never taken for a new folder: `imdft convolve *.png` must not spoil the last image. */
static bool writes_to_folder(const struct arguments *arguments) {
    const char *last = arguments->files[arguments->file_count - 1];
    return is_folder(last) || (last[0] && !name_of(last)[0]) ||
           (arguments->file_count > 2 && !strchr(name_of(last), '.'));
}

void batch_check_files(struct arguments *arguments) {
    if (writes_to_folder(arguments))
        return;
    if (arguments->file_count > 2)
        usage_error(arguments, "with several inputs the last name must be a folder, but is %s",
                    arguments->files[arguments->file_count - 1]);
    if (option_is_set(arguments, "format"))
        usage_error(arguments, "--format is for an output folder; a file's extension gives its format");
}

/* Creates its parents too. */
static bool make_folder(struct job *job, const char *folder) {
    char *path = strdup(folder);
    if (!path)
        return job_fail(job, "out of memory");
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
    free(path);
    int error = mkdir(folder, ACCESSPERMS) == 0 ? 0 : errno;
    return is_folder(folder) || job_fail(job, "cannot make the folder %s: %s", folder, strerror(error));
}

static char *output_for(const char *input, const char *folder, const char *format) {
    const char *name = name_of(input), *dot = strrchr(name, '.');
    size_t length = format && dot ? (size_t)(dot - name) : strlen(name);
    char *path = NULL;
    int written = asprintf(&path, "%s%s%.*s%s%s", folder, name_of(folder)[0] ? "/" : "", (int)length, name,
                           format && format[0] != '.' ? "." : "", format ? format : "");
    return written < 0 ? NULL : path;
}

/* Neither of two such inputs is done, since the output may be the other one. */
static bool check_unique(struct job *job, char *const *outputs, int count, int index) {
    const char *const *inputs = job->arguments.files;
    for (int other = 0; other < count; other++)
        if (other != index && strcmp(outputs[other], outputs[index]) == 0)
            return job_fail(job, "%s: skipped, since %s would also be written to %s", inputs[index], inputs[other],
                            outputs[index]);
    return true;
}

static bool run_step(struct job *job, int index, const char *output, batch_step step, void *user) {
    const char *input = job->arguments.files[index];
    job->progress = (struct progress){.name = input, .index = index, .count = job->arguments.file_count - 1};
    progress_draw(0, &job->progress);
    bool is_done = step(job, input, output, user);
    progress_erase(&job->progress);
    imdft_mat_release(&job->source);
    imdft_mat_release(&job->result);
    return is_done;
}

static bool run_all(struct job *job, char *const *outputs, int count, batch_step step, void *user) {
    int failures = 0;
    for (int i = 0; i < count; i++)
        failures += !(check_unique(job, outputs, count, i) && run_step(job, i, outputs[i], step, user));
    return !failures || job_fail(job, "%d of %d files failed", failures, count);
}

bool batch_run(struct job *job, batch_step step, void *user) {
    const struct arguments *arguments = &job->arguments;
    int count = arguments->file_count - 1;
    const char *last = arguments->files[count];
    if (!writes_to_folder(arguments))
        return run_step(job, 0, last, step, user);

    char **outputs = calloc((size_t)count, sizeof *outputs);
    int named = 0;
    while (outputs && named < count &&
           (outputs[named] = output_for(arguments->files[named], last, option_text(arguments, "format"))))
        named++;
    bool is_done = outputs && named == count ? make_folder(job, last) && run_all(job, outputs, count, step, user)
                                             : job_fail(job, "out of memory");
    while (named > 0)
        free(outputs[--named]);
    free((void *)outputs);
    return is_done;
}
