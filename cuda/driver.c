#include "driver.h"

#include "state.h"
#include "testing.h"
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

/* Found at run time, so that the library loads on a machine without a driver. All are NULL there. */
static struct {
    CUresult (*get_current)(CUcontext *context);
    CUresult (*set_current)(CUcontext context);
    CUresult (*get_attributes)(unsigned count, CUpointer_attribute *which, void **values, CUdeviceptr pointer);
} driver;

/* The device of a thread that has no context. */
static int default_ordinal = 0;

static void find_function(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
}

static void load_driver(void) {
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    if (!library)
        return;
    find_function(library, "cuCtxGetCurrent", (void *)&driver.get_current);
    find_function(library, "cuCtxSetCurrent", (void *)&driver.set_current);
    find_function(library, "cuPointerGetAttributes", (void *)&driver.get_attributes);
}

static bool has_driver(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, load_driver);
    return driver.get_current && driver.set_current && driver.get_attributes;
}

imdft_status cuda_switch_device(int ordinal, CUcontext *callers) {
    if (!has_driver())
        return fail(IMDFT_ERROR_NO_DEVICE, "no NVIDIA driver is installed");
    if (driver.get_current(callers) != CUDA_SUCCESS) /* the runtime will meet the same fault, and can name it */
        *callers = NULL;
    TRY(cuda_status(cudaSetDevice(ordinal), "selecting the device"));
    /* The thread's device stays the same this way, and its own calls to cuFFT would fail without a context. */
    if (!*callers && ordinal == default_ordinal)
        (void)driver.get_current(callers);
    return IMDFT_OK;
}

void cuda_pretend_default_device(int ordinal) {
    default_ordinal = ordinal;
}

void cuda_switch_back(CUcontext callers) {
    (void)driver.set_current(callers);
}

struct memory_place cuda_place_of(const void *pointer) {
    unsigned type = 0, is_managed = 0;
    int ordinal = 0;
    CUpointer_attribute which[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                   CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    void *values[] = {&type, &is_managed, &ordinal};
    if (!has_driver() || driver.get_attributes(COUNT_OF(which), which, values, (uintptr_t)pointer) != CUDA_SUCCESS)
        return (struct memory_place){MEMORY_PAGEABLE, 0};
    if (type == CU_MEMORYTYPE_DEVICE || is_managed)
        return (struct memory_place){MEMORY_ON_DEVICE, ordinal};
    return (struct memory_place){type == CU_MEMORYTYPE_HOST ? MEMORY_PINNED : MEMORY_PAGEABLE, ordinal};
}
