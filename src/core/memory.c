#include "core/memory.h"

#include "core/error.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void *host_allocate(size_t bytes) {
    /* Walking down an image's columns touches a new small page on every row. */
    bool is_large = bytes >= 2 * (size_t)HUGE_PAGE;
    void *block = NULL;
    if (bytes > PTRDIFF_MAX || posix_memalign(&block, is_large ? HUGE_PAGE : HOST_ALIGNMENT, bytes ? bytes : 1) != 0) {
        error_record("out of host memory for %zu bytes", bytes);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (is_large)
        (void)madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void *host_allocate_zeroed(size_t bytes) {
    void *block = host_allocate(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

void host_release(void *block, size_t bytes, int device) {
    (void)bytes;
    (void)device;
    free(block);
}
