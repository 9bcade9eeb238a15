#include "peers.h"
#include <math.h>

#ifdef IMDFT_HAS_NPP
#include <nppi_filtering_functions.h>

/* Its time grows with the taps, and is hundreds of times imdft's by here. */
enum { MOST_TAPS = 31 * 31 };

struct filter {
    imdft_mat kernel;
    NppStreamContext stream;
};

static void run(void *user, const imdft_mat *src, imdft_mat *dst) {
    const struct filter *filter = user;
    NppiSize size = {src->cols, src->rows}, taps = {filter->kernel.cols, filter->kernel.rows};
    NppStatus status = nppiFilterBorder_32f_C1R_Ctx(
        src->data, (int)src->step, size, (NppiPoint){0, 0}, dst->data, (int)dst->step, size, filter->kernel.data, taps,
        (NppiPoint){taps.width / 2, taps.height / 2}, NPP_BORDER_REPLICATE, filter->stream);
    must_cuda(status == NPP_SUCCESS ? cudaSuccess : cudaErrorUnknown);
}

/* NPP's filter has only a replicated border, so its result is not compared. */
struct outcome time_npp(struct workload *workload, const imdft_mat *kernel) {
    if (kernel->type != IMDFT_F32 || kernel->rows * kernel->cols > MOST_TAPS)
        return (struct outcome){NAN, NAN, {0, 0}};
    struct cudaDeviceProp device;
    must_cuda(cudaGetDeviceProperties(&device, 0));
    struct filter filter = {.stream = {.nMultiProcessorCount = device.multiProcessorCount,
                                       .nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor,
                                       .nMaxThreadsPerBlock = device.maxThreadsPerBlock,
                                       .nSharedMemPerBlock = device.sharedMemPerBlock,
                                       .nCudaDevAttrComputeCapabilityMajor = device.major,
                                       .nCudaDevAttrComputeCapabilityMinor = device.minor}};
    must(imdft_mat_create_continuous(workload->ctx, &filter.kernel, kernel->rows, kernel->cols, IMDFT_F32, 1));
    must(imdft_upload(workload->ctx, kernel, &filter.kernel));
    struct outcome outcome = {microseconds(workload, run, &filter), NAN, {0, 0}};
    imdft_mat_release(&filter.kernel);
    return outcome;
}
#else
struct outcome time_npp(struct workload *workload, const imdft_mat *kernel) {
    (void)workload;
    (void)kernel;
    return (struct outcome){NAN, NAN, {0, 0}};
}
#endif
