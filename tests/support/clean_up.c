#include "support/test.h"

#include <stdlib.h>

struct deferred {
    void (*release)(void *);
    void *object;
    struct deferred *earlier;
};

static _Thread_local struct deferred *latest;
static _Thread_local int depth;

void test_defer(void (*release)(void *), void *object) {
    struct deferred *entry = malloc(sizeof *entry);
    REQUIRE(entry, "out of memory");
    *entry = (struct deferred){release, object, latest};
    latest = entry;
    depth++;
}

int test_mark(void) {
    return depth;
}

void test_unwind(int mark) {
    while (depth > mark) {
        struct deferred entry = *latest;
        free(latest);
        latest = entry.earlier;
        depth--;
        entry.release(entry.object);
    }
}

void *test_allocate(size_t bytes) {
    void *block = calloc(1, bytes ? bytes : 1);
    REQUIRE(block, "no memory for %zu bytes", bytes);
    test_defer(free, block);
    return block;
}

static void release_mat(void *mat) {
    imdft_mat_release(mat);
}

imdft_mat *test_empty_mat(void) {
    imdft_mat *mat = test_allocate(sizeof *mat);
    test_defer(release_mat, mat);
    return mat;
}
