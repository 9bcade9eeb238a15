#include "support/watch.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Stands in for a function that CMakeLists.txt names to the linker's --wrap. The original is then real_NAME. */
#define WRAP(result, name, ...)                                                                                        \
    result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                          \
    result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                          \
    result wrap_##name(__VA_ARGS__)

enum { MOST_LIVE = 8192 };

static atomic_bool watching;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct watched seen;
static int failing_allocation;
static uintptr_t live[MOST_LIVE];

void watch_start(int failing) {
    seen = (struct watched){0};
    failing_allocation = failing;
    watching = true;
}

struct watched watch_so_far(void) {
    pthread_mutex_lock(&lock);
    struct watched copy = seen;
    pthread_mutex_unlock(&lock);
    return copy;
}

struct watched watch_stop(void) {
    watching = false;
    return watch_so_far();
}

/* The count before this one, or -1 when nothing is being watched. */
static int count(int *counter) {
    if (!watching)
        return -1;
    pthread_mutex_lock(&lock);
    int before = (*counter)++;
    pthread_mutex_unlock(&lock);
    return before;
}

static bool allocation_fails(void) {
    int number = count(&seen.allocations);
    if (number < 0 || number != failing_allocation)
        return false;
    seen.failed_one = true;
    return true;
}

static void note_made(uintptr_t object) {
    if (!watching)
        return;
    pthread_mutex_lock(&lock);
    if (seen.live < MOST_LIVE)
        live[seen.live++] = object;
    pthread_mutex_unlock(&lock);
}

static void note_freed(uintptr_t object) {
    if (!watching)
        return;
    pthread_mutex_lock(&lock);
    for (int i = seen.live - 1; i >= 0; i--)
        if (live[i] == object) {
            live[i] = live[--seen.live];
            break;
        }
    pthread_mutex_unlock(&lock);
}

WRAP(int, posix_memalign, void **block, size_t alignment, size_t bytes) {
    int error = allocation_fails() ? ENOMEM : real_posix_memalign(block, alignment, bytes);
    if (!error)
        note_made((uintptr_t)*block);
    return error;
}

WRAP(void, free, void *block) {
    note_freed((uintptr_t)block);
    real_free(block);
}

#if IMDFT_HAS_CUDA
#include <cuda_runtime_api.h>
#include <cufft.h>

/* CUDA really refuses this size, and so leaves its error behind for the next launch, as a real failure does. */
static const size_t too_many_bytes = (size_t)1 << 50;

WRAP(cudaError_t, cudaMalloc, void **block, size_t bytes) {
    cudaError_t error = real_cudaMalloc(block, allocation_fails() ? too_many_bytes : bytes);
    if (error == cudaSuccess)
        note_made((uintptr_t)*block);
    return error;
}

WRAP(cudaError_t, cudaHostAlloc, void **block, size_t bytes, unsigned flags) {
    cudaError_t error = allocation_fails() ? cudaErrorMemoryAllocation : real_cudaHostAlloc(block, bytes, flags);
    if (error == cudaSuccess)
        note_made((uintptr_t)*block);
    return error;
}

WRAP(cudaError_t, cudaFree, void *block) {
    note_freed((uintptr_t)block);
    return real_cudaFree(block);
}

WRAP(cudaError_t, cudaFreeHost, void *block) {
    note_freed((uintptr_t)block);
    return real_cudaFreeHost(block);
}

WRAP(cufftResult, cufftCreate, cufftHandle *plan) {
    cufftResult result = real_cufftCreate(plan);
    if (result == CUFFT_SUCCESS)
        note_made(~(uintptr_t)*plan);
    return result;
}

WRAP(cufftResult, cufftDestroy, cufftHandle plan) {
    note_freed(~(uintptr_t)plan);
    return real_cufftDestroy(plan);
}

WRAP(cufftResult, cufftMakePlanMany64, cufftHandle plan, int rank, long long *size, long long *src_embed,
     long long src_stride, long long src_distance, long long *dst_embed, long long dst_stride, long long dst_distance,
     cufftType type, long long batch, size_t *work_bytes) {
    count(&seen.plans);
    return real_cufftMakePlanMany64(plan, rank, size, src_embed, src_stride, src_distance, dst_embed, dst_stride,
                                    dst_distance, type, batch, work_bytes);
}

WRAP(cudaError_t, cudaStreamSynchronize, cudaStream_t stream) {
    count(&seen.waits);
    return real_cudaStreamSynchronize(stream);
}

WRAP(cudaError_t, cudaEventSynchronize, cudaEvent_t event) {
    count(&seen.waits);
    return real_cudaEventSynchronize(event);
}
#endif
