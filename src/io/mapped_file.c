/* A .npy that is filled through a mapping. */
#include "core/memory.h"
#include "io/npy_header.h"
#include "io/write.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct imdft_mapped_file {
    struct output output;
    imdft_mat mat;
    void *mapping;
    size_t mapped_bytes;
    char path[];
};

static imdft_status reserve_and_map(imdft_mapped_file *file) {
    int descriptor = fileno(file->output.stream);
    /* Without the reservation, a full disk would arrive as SIGBUS. */
    int error = posix_fallocate(descriptor, 0, (off_t)file->mapped_bytes);
    if (!error) {
        file->mapping = mmap(NULL, file->mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
        error = file->mapping == MAP_FAILED ? errno : 0;
    }
    if (error)
        output_note_failure(&file->output, error);
    return output_check(&file->output);
}

static imdft_status create(imdft_mapped_file *file, const struct write_request *request) {
    struct npy_header_text header = npy_format_header(request->shape, &request->options);
    size_t data_bytes = 0;
    TRY(shape_bytes(request->shape, &data_bytes));
    file->mapped_bytes = header.length + data_bytes;
    TRY(output_open(&file->output, file->path));
    TRY(reserve_and_map(file));

    memcpy(file->mapping, header.bytes, header.length);
    TRY(own_pixels(file->mapping, request->shape, file->mapped_bytes, unmap_buffer, &file->mat));
    file->mat.data = (uint8_t *)file->mapping + header.length;
    return IMDFT_OK;
}

imdft_status imdft_mapped_file_create(const char *path, const imdft_mat *like, const imdft_write_options *options,
                                      imdft_mat *view, imdft_mapped_file **file) {
    error_set_call("write");
    TRY(check_pointer("file", file));
    *file = NULL;
    TRY(check_pointer("view", view));
    struct write_request request;
    TRY(check_write_request(path, like, options, &request));
    if (request.write != write_npy) {
        record_file_error(path, "only a .npy can be mapped");
        return IMDFT_ERROR_FORMAT;
    }

    size_t path_bytes = strlen(path) + 1;
    imdft_mapped_file *fresh = host_allocate_zeroed(sizeof *fresh + path_bytes);
    if (!fresh)
        return IMDFT_ERROR_MEMORY;
    memcpy(fresh->path, path, path_bytes);
    imdft_status status = create(fresh, &request);
    if (status != IMDFT_OK) {
        imdft_mapped_file_destroy(fresh);
        return status;
    }
    /* As a view it is never reallocated, so a result of another shape cannot leave the file blank unnoticed. */
    imdft_mat shared = fresh->mat;
    shared.flags |= MAT_IS_VIEW;
    mat_retain(&shared);
    mat_replace(view, &shared);
    *file = fresh;
    return IMDFT_OK;
}

imdft_status imdft_mapped_file_commit(imdft_mapped_file *file) {
    error_set_call("write");
    TRY(check_pointer("file", file));
    if (!file->output.stream)
        return fail(IMDFT_ERROR_ARGUMENT, "commit was already called for %s", file->path);
    if (msync(file->mapping, file->mapped_bytes, MS_SYNC) != 0)
        output_note_failure(&file->output, errno);
    imdft_status status = output_commit(&file->output);
    output_close(&file->output);
    return status;
}

void imdft_mapped_file_destroy(imdft_mapped_file *file) {
    if (!file)
        return;
    imdft_mat_release(&file->mat);
    output_close(&file->output);
    free(file);
}
