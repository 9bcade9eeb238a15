/* Where tests keep and find files. */
#ifndef IMDFT_TESTS_FOLDER_H
#define IMDFT_TESTS_FOLDER_H

#include "support/test.h"

/* A new, empty folder under $TMPDIR, which the clean-up removes with all that is in it. */
const char *test_new_folder(void);

/* "folder/name". */
const char *test_path(const char *folder, const char *name);

/* Public test files, in the folder that IMDFT_TEST_CORPUS names. */
#define NEEDS_CORPUS()                                                                                                 \
    if (!has_corpus())                                                                                                 \
    SKIP("IMDFT_TEST_CORPUS is not set")
bool has_corpus(void);
const char *corpus_path(const char *folder, const char *name);

#endif
