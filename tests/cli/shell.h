/* Running the command as a user would, in the working folder. */
#ifndef IMDFT_TESTS_CLI_SHELL_H
#define IMDFT_TESTS_CLI_SHELL_H

#include "io/files.h"

struct outcome {
    int status;
    const char *out, *err;
};

/* Shell lines, in which `imdft` is the command of this build on the back end under test. */
struct outcome shell(const char *lines);

/* They must succeed and say nothing on standard error. Returns what they print. */
const char *shell_ok(const char *lines);

/* They must end with `status`, and with `message` on standard error. */
struct outcome shell_fails(const char *lines, int status, const char *message);

/* Relative to the build folder, which may have been moved. */
const char *build_path(const char *name);

#endif
