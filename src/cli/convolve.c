#include "batch.h"
#include "border.h"
#include "commands.h"
#include "kernel.h"
#include "numbers.h"
#include "saving.h"

/* A .npy above this is written through a mapping, so that it need not fit in memory. */
enum { LARGEST_HELD_RESULT = 16 << 20 };

struct convolution {
    imdft_convolve_options options;
    struct saving saving;
    imdft_convolver *convolvers[IMDFT_F64 + 1]; /* for each result type that the inputs call for */
};

static imdft_convolve_options read_options(struct arguments *arguments) {
    double origin[2] = {0, 0};
    option_numbers(arguments, "origin", origin, 2);
    if (!fits_int(origin[0]) || !fits_int(origin[1])) {
        usage_error(arguments, "--origin is '%s', but must be whole numbers", option_text(arguments, "origin"));
        origin[0] = origin[1] = 0;
    }
    struct border border = border_from_options(arguments);
    return (imdft_convolve_options){.correlate = option_is_set(arguments, "correlate"),
                                    .mode = (imdft_mode)option_choice(arguments, "mode", IMDFT_MODE_SAME),
                                    .border = border.kind,
                                    .border_value = border.value,
                                    .origin_row = (int)origin[0],
                                    .origin_col = (int)origin[1],
                                    .method = (imdft_method)option_choice(arguments, "method", IMDFT_METHOD_AUTO)};
}

static bool apply(struct job *job, struct convolution *convolution, const char *input, imdft_type type) {
    imdft_convolver **convolver = &convolution->convolvers[type];
    imdft_convolve_options options = convolution->options;
    options.type = type;
    imdft_status status = *convolver ? IMDFT_OK : imdft_convolver_create(job->ctx, &job->second, &options, convolver);
    if (status == IMDFT_OK)
        status = imdft_convolver_apply(*convolver, &job->source, &job->result);
    return status == IMDFT_OK ? job_computed(job, status) : job_fail(job, "%s: %s", input, imdft_last_error());
}

/* 0 where the library will refuse the call. */
static int result_length(imdft_mode mode, int image, int kernel) {
    int64_t length = image + (int64_t)(kernel - 1) * (mode == IMDFT_MODE_FULL ? 1 : mode == IMDFT_MODE_VALID ? -1 : 0);
    return length > 0 && length <= INT_MAX ? (int)length : 0;
}

static imdft_mat result_shape(const struct job *job, imdft_mode mode, imdft_type type) {
    const imdft_mat *image = &job->source, *kernel = &job->second;
    return (imdft_mat){.planes = image->planes > kernel->planes ? image->planes : kernel->planes,
                       .rows = result_length(mode, image->rows, kernel->rows),
                       .cols = result_length(mode, image->cols, kernel->cols),
                       .channels = image->channels,
                       .type = type};
}

static bool is_large(const imdft_mat *like) {
    double samples = (double)like->planes * like->rows * like->cols * like->channels;
    return samples * (double)imdft_type_size(like->type) > LARGEST_HELD_RESULT;
}

static bool apply_into_file(struct job *job, struct convolution *convolution, const char *input,
                            const struct saving *saving, const imdft_mat *like) {
    imdft_write_options options = saving_write_options(job, saving);
    imdft_mapped_file *file = NULL;
    bool is_done = job_check(job, imdft_mapped_file_create(saving->path, like, &options, &job->result, &file)) &&
                   apply(job, convolution, input, like->type);
    imdft_mat_release(&job->result);
    is_done = is_done && job_check(job, imdft_mapped_file_commit(file));
    imdft_mapped_file_destroy(file);
    if (is_done)
        job_lap(job, "wrote %s: %s, mapped", saving->path, describe(like).text);
    return is_done;
}

static bool convolve_file(struct job *job, const char *input, const char *output, void *user) {
    struct convolution *convolution = user;
    struct saving saving = convolution->saving;
    saving.path = output;
    if (!job_read_source(job, input) || !saving_prepare_filtered(job, &saving))
        return false;
    imdft_type type = saving_work_type(&saving);
    imdft_mat like = result_shape(job, convolution->options.mode, type);
    if (has_extension(output, "npy") && !saving.normalize && is_large(&like))
        return apply_into_file(job, convolution, input, &saving, &like);
    return apply(job, convolution, input, type) && save_result(job, saving);
}

static bool run(struct job *job) {
    struct convolution convolution = {.options = read_options(&job->arguments),
                                      .saving = saving_to(&job->arguments, NULL)};
    batch_check_files(&job->arguments);
    bool is_done = job_start_with_kernel(job) &&
                   job_check(job, imdft_ctx_set_progress(job->ctx, progress_draw, &job->progress)) &&
                   batch_run(job, convolve_file, &convolution);
    for (int type = 0; type <= IMDFT_F64; type++)
        imdft_convolver_destroy(convolution.convolvers[type]);
    return is_done;
}

static const struct option options[] = {
    KERNEL_OPTION,
    {"normalize-kernel", NULL, "scales a kernel from a file to sum to 1"},
    {"correlate", NULL, "does not flip the kernel, like OpenCV's filter2D"},
    {"mode", "same|valid|full", "the output's size: the input's, where the whole kernel fits, or where any of it does"},
    BORDER_OPTIONS("by default reflect101, or constant with --mode full"),
    {"origin", "ROW,COL", "moves the kernel's anchor from its centre"},
    {"method", "auto|direct|fft", "direct keeps a NaN from spreading beyond the kernel's reach"},
    {"format", "EXTENSION", "of the files written to a folder, such as png; by default each input's"},
    {0},
};

const struct command convolve_command = {
    .name = "convolve",
    .usage = "IN... OUT --kernel K",
    .summary = "Convolve images with a kernel of any size",
    .details = "With several inputs, OUT is a folder; a file that fails is reported and the rest are still done.\n"
               "A .npy or text output is floating point; an image has the input's type.",
    .examples = "  imdft convolve photo.png bokeh.png --kernel disk:15\n"
                "  imdft convolve photo.png edges.npy --kernel sobel.txt --correlate\n"
                "  imdft convolve *.jpg blurred/ --kernel gaussian:3 --format png",
    .fewest_files = 2,
    .most_files = ANY_NUMBER,
    .options = {options, saving_options},
    .run = run,
};
