/* Temporary files. */
#ifndef IMDFT_TESTS_FOLDER_H
#define IMDFT_TESTS_FOLDER_H

#include "support/test.h"

/* A new, empty folder under $TMPDIR, which the clean-up removes with all that is in it. */
const char *test_new_folder(void);

/* "folder/name". */
const char *test_path(const char *folder, const char *name);

#endif
