/* Making and reading small files, in a folder of the test's own. */
#ifndef IMDFT_TESTS_IO_FILES_H
#define IMDFT_TESTS_IO_FILES_H

#include "support/support.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEEDS_STB()                                                                                                    \
    if (!IMDFT_HAS_STB)                                                                                                \
    SKIP("built without stb_image")

struct bytes {
    uint8_t *data; /* followed by a 0 */
    size_t size;
};

#define LITERAL(text) ((struct bytes){(uint8_t *)(text), sizeof(text) - 1})

/* It is the working folder until the test ends. */
void enter_new_folder(void);

/* Of the working folder, hidden ones too. */
int count_files(void);

struct bytes bytes_join(struct bytes first, struct bytes second);
struct bytes file_bytes(const char *path);

/* Each returns `path`. */
const char *put_bytes(const char *path, struct bytes bytes);
const char *put_text(const char *path, const char *text);
const char *put_values(const char *path, struct values values);
const char *put_npy(const char *path, const char *dictionary, struct bytes data);

struct values file_values(const char *path);
struct values stack_values(const char *path);

/* The message must name the file and hold `cause`, and dst must stay empty. */
void expect_unreadable(const char *path, imdft_status status, const char *cause);

/* One name for each writer in this build. All hold a one-channel U8 image. */
extern const char *const sample_file_names[];
int sample_file_count(void);

/* Runs `sh -e -c`, with no input. Gives the exit status, or 128 plus a signal. */
int run_script(const char *script);

#endif
