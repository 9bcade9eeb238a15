#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local const char *call_name;
static _Thread_local char message[1024];

const char *imdft_last_error(void) {
    return message;
}

const char *imdft_version(void) {
    return IMDFT_VERSION;
}

void error_set_call(const char *name) {
    call_name = name;
}

void error_record(const char *format, ...) {
    /* An argument may be the last message itself. */
    char cause[sizeof message - 64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(message, sizeof message, "%.60s: %s", call_name ? call_name : "imdft", cause);
}

imdft_status check_choice(const char *name, int value, int last) {
    if (value < 0 || value > last)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %d, but its values run from 0 to %d", name, value, last);
    return IMDFT_OK;
}

imdft_status check_reserved(const int *reserved, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (reserved[i] != 0)
            return fail(IMDFT_ERROR_ARGUMENT, "the options' reserved[%zu] is %d, but must be 0", i, reserved[i]);
    return IMDFT_OK;
}
