/* Statuses, error messages and the version. */
#ifndef IMDFT_STATUS_H
#define IMDFT_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define IMDFT_VISIBLE __attribute__((visibility("default")))
#else
#define IMDFT_VISIBLE
#endif

#ifdef __cplusplus
#define IMDFT_API extern "C" IMDFT_VISIBLE
#else
#define IMDFT_API extern IMDFT_VISIBLE
#endif

typedef enum {
    IMDFT_OK = 0,
    IMDFT_ERROR_ARGUMENT,  /* NULL, unknown option value, wrong shape or type */
    IMDFT_ERROR_MEMORY,    /* the context stays usable */
    IMDFT_ERROR_NO_DEVICE, /* says which: built without CUDA, no driver, driver too old, no such GPU */
    IMDFT_ERROR_DEVICE,
    IMDFT_ERROR_IO,
    IMDFT_ERROR_FORMAT,
    IMDFT_ERROR_LIMIT /* past a documented limit */
} imdft_status;

/* This thread's last failure, with the values: "mul_spectrums: a is 4x5 but b is 4x6". Never NULL. */
IMDFT_API const char *imdft_last_error(void);

/* "major.minor.patch" of the library that is running. */
IMDFT_API const char *imdft_version(void);

#endif
