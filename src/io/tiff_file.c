#include "io/tiff_file.h"

#include <errno.h>
#include <stdarg.h>

static const struct {
    int tiff;
    enum sample_kind kind;
} kinds[] = {{SAMPLEFORMAT_UINT, SAMPLE_UNSIGNED},
             {SAMPLEFORMAT_VOID, SAMPLE_UNSIGNED},
             {SAMPLEFORMAT_INT, SAMPLE_SIGNED},
             {SAMPLEFORMAT_IEEEFP, SAMPLE_FLOAT},
             {SAMPLEFORMAT_COMPLEXIEEEFP, SAMPLE_COMPLEX}};

enum sample_kind sample_kind_from_tiff(int sample_format) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].tiff == sample_format)
            return kinds[i].kind;
    return 0;
}

int sample_kind_to_tiff(enum sample_kind kind) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].kind == kind)
            return kinds[i].tiff;
    return SAMPLEFORMAT_VOID;
}

/* ---- What libtiff calls ---- */

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t wanted) {
    struct tiff_file *file = handle;
    if (file->output) /* to link one page to the next */
        return (tmsize_t)fread(bytes, 1, (size_t)wanted, file->output->stream);
    if (file->position >= file->input->size)
        return 0;
    size_t left = file->input->size - file->position;
    size_t count = left < (size_t)wanted ? left : (size_t)wanted;
    memcpy(bytes, file->input->bytes + file->position, count);
    file->position += count;
    return (tmsize_t)count;
}

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t count) {
    struct tiff_file *file = handle;
    if (!file->output)
        return -1;
    output_write(file->output, bytes, (size_t)count);
    return file->output->error ? -1 : count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    struct tiff_file *file = handle;
    if (file->input)
        return file->position = offset + (whence == SEEK_SET   ? 0
                                          : whence == SEEK_CUR ? file->position
                                                               : file->input->size);
    if (fseeko(file->output->stream, (off_t)offset, whence) == 0)
        return (toff_t)ftello(file->output->stream);
    output_note_failure(file->output, errno);
    return (toff_t)-1;
}

static toff_t measure(thandle_t handle) {
    const struct tiff_file *file = handle;
    return file->input ? file->input->size : 0; /* libtiff asks only when it reads */
}

static int map_input(thandle_t handle, void **base, toff_t *size) {
    const struct tiff_file *file = handle;
    if (!file->input)
        return 0;
    *base = file->input->holder.data;
    *size = file->input->size;
    return 1;
}

static void unmap_nothing(thandle_t handle, void *base, toff_t size) {
    (void)handle, (void)base, (void)size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Keeps the first error; warnings come without a file. Returning 1 stops libtiff from printing. */
__attribute__((format(printf, 4, 0))) static int catch_message(TIFF *tiff, void *handle, const char *module,
                                                               const char *format, va_list values) {
    (void)tiff, (void)module;
    struct tiff_file *file = handle;
    if (file && !file->error[0])
        (void)vsnprintf(file->error, sizeof file->error, format, values);
    return 1;
}

/* ---- Opening and closing ---- */

imdft_status tiff_failure(const struct tiff_file *file) {
    const char *cause = file->error[0] ? file->error : "libtiff gives no reason";
    if (file->input)
        return malformed(file->input, "damaged, truncated or unsupported TIFF: %s", cause);
    TRY(output_check(file->output));
    record_file_error(file->output->path, "libtiff: %s", cause);
    return IMDFT_ERROR_IO;
}

imdft_status tiff_open(struct tiff_file *file, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return fail(IMDFT_ERROR_MEMORY, "out of host memory for libtiff");
    TIFFOpenOptionsSetErrorHandlerExtR(options, catch_message, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, catch_message, NULL);
    file->tiff = TIFFClientOpenExt("TIFF", mode, file, read_bytes, write_bytes, seek, close_nothing, measure, map_input,
                                   unmap_nothing, options);
    TIFFOpenOptionsFree(options);
    return file->tiff ? IMDFT_OK : tiff_failure(file);
}

void tiff_close(struct tiff_file *file) {
    if (file->tiff)
        TIFFClose(file->tiff);
    file->tiff = NULL;
}
