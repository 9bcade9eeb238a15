#include "state.h"

imdft_status cuda_status(cudaError_t error, const char *doing) {
    if (error == cudaSuccess)
        return IMDFT_OK;
    (void)cudaGetLastError(); /* or it would be blamed on a later launch */
    return fail(error == cudaErrorMemoryAllocation ? IMDFT_ERROR_MEMORY : IMDFT_ERROR_DEVICE, "%s failed: %s", doing,
                cudaGetErrorString(error));
}
