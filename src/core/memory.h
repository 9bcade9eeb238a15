/* Host memory. Every allocation that imdft itself makes on the host goes through here. */
#ifndef IMDFT_CORE_MEMORY_H
#define IMDFT_CORE_MEMORY_H

#include <imdft/status.h>

enum { HOST_ALIGNMENT = 64 };

/* Aligned and not initialised; release with free. NULL means IMDFT_ERROR_MEMORY, and the message is recorded. */
void *host_allocate(size_t bytes);
void *host_allocate_zeroed(size_t bytes);

/* free, as a buffer_release. */
void host_release(void *block, size_t bytes, int device);

#endif
