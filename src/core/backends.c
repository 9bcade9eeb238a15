#include "core/backend.h"

const struct backend *find_cuda_backend(void) {
#if IMDFT_HAS_CUDA
    return &cuda_backend;
#else
    return NULL;
#endif
}
