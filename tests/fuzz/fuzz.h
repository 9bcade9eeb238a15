/* What the fuzz targets share. A broken promise aborts, which libFuzzer counts as a finding. */
#ifndef IMDFT_TESTS_FUZZ_H
#define IMDFT_TESTS_FUZZ_H

#include "io/formats.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void insist(bool condition) {
    if (!condition)
        abort();
}

static inline struct input fuzz_input(const uint8_t *bytes, size_t size) {
    error_record("%s", "");
    return (struct input){.path = "fuzz", .bytes = bytes, .size = size, .options = {.max_bytes = 1 << 20}};
}

/* A reader gives a valid matrix within the limit, or a refusal that names the file. */
static inline imdft_status fuzz_reader(format_reader *read, struct input input, struct decoded *decoded) {
    imdft_status status = read(&input, decoded);
    imdft_mat checked;
    if (status == IMDFT_OK)
        insist(mat_check("result", &decoded->mat, &checked) == IMDFT_OK &&
               input_check_limit(&input, shape_of(&checked)) == IMDFT_OK);
    else
        insist((status == IMDFT_ERROR_FORMAT || status == IMDFT_ERROR_LIMIT) && strstr(imdft_last_error(), "fuzz: "));
    return status;
}

/* Whatever is read must come back the same after it is written. */
static inline void fuzz_round_trip(format_reader *read, format_writer *write, struct input input) {
    struct decoded first = {0}, second = {0};
    if (input.size > 0 && fuzz_reader(read, input, &first) == IMDFT_OK) {
        char *bytes = NULL;
        struct output output = {.path = "fuzz", .stream = open_memstream(&bytes, &input.size)};
        imdft_write_options options = {.stack = input.options.stack, .axes = 1};
        insist(write(&output, &first.mat, &options) == IMDFT_OK);
        fclose(output.stream);
        input.bytes = (const uint8_t *)bytes;
        insist(fuzz_reader(read, input, &second) == IMDFT_OK);
        insist(shapes_equal(shape_of(&first.mat), shape_of(&second.mat)));
        insist(memcmp(first.mat.data, second.mat.data, first.mat.plane_step * (size_t)first.mat.planes) == 0);
        free(bytes);
    }
    imdft_mat_release(&first.mat);
    imdft_mat_release(&second.mat);
}

#endif
