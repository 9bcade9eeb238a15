/* What is asked of the driver directly. The runtime would first make a context on the thread's default GPU, which
 * takes hundreds of megabytes from a card that the program may never use. */
#ifndef IMDFT_CUDA_DRIVER_H
#define IMDFT_CUDA_DRIVER_H

#include <cuda.h>
#include <imdft/status.h>

/* `callers` gets the context to go back to, which may be none, or not a device's primary one. */
imdft_status cuda_switch_device(int ordinal, CUcontext *callers);
void cuda_switch_back(CUcontext callers);

struct memory_place {
    enum { MEMORY_PAGEABLE, MEMORY_PINNED, MEMORY_ON_DEVICE } kind;
    int ordinal; /* of the GPU that holds or pinned it */
};

/* Never starts CUDA: until something else has, all memory is pageable. */
struct memory_place cuda_place_of(const void *pointer);

#endif
