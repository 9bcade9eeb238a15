#include "support/folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_FOLDERS = 16 };

static char *join(const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_allocate(size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *test_path(const char *folder, const char *name) {
    return join(folder, name);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *test_new_folder(void) {
    const char *parent = getenv("TMPDIR");
    char *path = join(parent && *parent ? parent : "/tmp", "imdft-test-XXXXXX");
    REQUIRE(mkdtemp(path), "cannot make %s", path);
    test_defer(remove_folder, path);
    return path;
}

bool has_corpus(void) {
    const char *corpus = getenv("IMDFT_TEST_CORPUS");
    return corpus && *corpus;
}

const char *corpus_path(const char *folder, const char *name) {
    const char *corpus = getenv("IMDFT_TEST_CORPUS");
    REQUIRE(corpus, "IMDFT_TEST_CORPUS is not set");
    return join(join(corpus, folder), name);
}
