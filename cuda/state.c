#include "state.h"

imdft_status cuda_status(cudaError_t error, const char *doing) {
    if (error == cudaSuccess)
        return IMDFT_OK;
    (void)cudaGetLastError(); /* or it would be blamed on a later launch */
    return fail(error == cudaErrorMemoryAllocation ? IMDFT_ERROR_MEMORY : IMDFT_ERROR_DEVICE, "%s failed: %s", doing,
                cudaGetErrorString(error));
}

imdft_status cuda_switch_device(int ordinal, int *previous) {
    TRY(cuda_status(cudaGetDevice(previous), "finding the current device"));
    /* Even for the same device: a new thread has no context yet, and cuFFT needs one. */
    return cuda_status(cudaSetDevice(ordinal), "selecting the device");
}

void cuda_restore_device(int ordinal, int previous) {
    if (previous != ordinal)
        (void)cudaSetDevice(previous);
}
