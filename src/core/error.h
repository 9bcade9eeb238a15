/* Failures: a status, and a message kept for each thread. */
#ifndef IMDFT_CORE_ERROR_H
#define IMDFT_CORE_ERROR_H

#include <imdft/status.h>

/* Names the public call that this thread's next messages start with. */
void error_set_call(const char *name);

void error_record(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Records "call: message" and gives the status. A macro, so that analysers see which status comes back. */
#define fail(status, ...) (error_record(__VA_ARGS__), (status))

/* Returns from the calling function unless the expression gives IMDFT_OK. */
#define TRY(expression)                                                                                                \
    do {                                                                                                               \
        imdft_status tried_ = (expression);                                                                            \
        if (tried_ != IMDFT_OK)                                                                                        \
            return tried_;                                                                                             \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline __attribute__((unused)) imdft_status check_pointer(const char *name, const void *pointer) {
    return pointer ? IMDFT_OK : fail(IMDFT_ERROR_ARGUMENT, "%s is NULL", name);
}

/* For enumerations that run from 0 to `last`. */
imdft_status check_choice(const char *name, int value, int last);
imdft_status check_reserved(const int *reserved, size_t count);

#endif
