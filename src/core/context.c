#include "core/context.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/store.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static imdft_status open_on(int device, imdft_ctx **result) {
    const struct backend *backend = device == IMDFT_HOST ? &cpu_backend : find_cuda_backend();
    if (!backend)
        return fail(IMDFT_ERROR_NO_DEVICE, "this imdft was built without CUDA");
    imdft_ctx *ctx = host_allocate_zeroed(sizeof *ctx);
    if (!ctx)
        return IMDFT_ERROR_MEMORY;
    ctx->backend = backend;
    ctx->device = device;
    imdft_status status = backend->open(ctx);
    if (status == IMDFT_OK)
        *result = ctx;
    else
        free(ctx);
    return status;
}

static imdft_status parse_device(const char *name, int *device) {
    enum { PREFIX = sizeof "cuda:" - 1, MOST_DIGITS = 6 };
    size_t digits = strncmp(name, "cuda:", PREFIX) == 0 ? strspn(name + PREFIX, "0123456789") : 0;
    if (strcmp(name, "cpu") == 0)
        *device = IMDFT_HOST;
    else if (strcmp(name, "cuda") == 0)
        *device = IMDFT_CUDA(0);
    else if (digits >= 1 && digits <= MOST_DIGITS && name[PREFIX + digits] == '\0')
        *device = IMDFT_CUDA((int)strtol(name + PREFIX, NULL, 10));
    else
        return fail(IMDFT_ERROR_ARGUMENT, "the device is \"%s\", but must be auto, cpu, cuda or cuda:N", name);
    return IMDFT_OK;
}

imdft_status imdft_ctx_create(const char *device, imdft_ctx **ctx) {
    error_set_call("ctx_create");
    TRY(check_pointer("ctx", ctx));
    *ctx = NULL;
    if (!device || strcmp(device, "auto") == 0) {
        imdft_status status = open_on(IMDFT_CUDA(0), ctx);
        return status == IMDFT_ERROR_NO_DEVICE ? open_on(IMDFT_HOST, ctx) : status;
    }
    int number;
    TRY(parse_device(device, &number));
    return open_on(number, ctx);
}

void imdft_ctx_destroy(imdft_ctx *ctx) {
    if (!ctx)
        return;
    /* Even a device that has failed leaves host memory to free. */
    bool entered = context_enter(ctx, "ctx_destroy") == IMDFT_OK;
    store_clear(ctx);
    if (entered)
        context_leave(ctx);
    ctx->backend->close(ctx);
    free(ctx);
}

imdft_status context_enter(imdft_ctx *ctx, const char *call_name) {
    if (!ctx || ctx->call_depth == 0)
        error_set_call(call_name);
    TRY(check_pointer("ctx", ctx));
    if (ctx->call_depth == 0) {
        if (ctx->backend->device)
            TRY(ctx->backend->device->enter(ctx));
        ctx->call_serial++;
    }
    ctx->call_depth++;
    return IMDFT_OK;
}

void context_leave(imdft_ctx *ctx) {
    if (--ctx->call_depth == 0 && ctx->backend->device)
        ctx->backend->device->leave(ctx);
}

imdft_status context_refuse_in_capture(const imdft_ctx *ctx, const char *action) {
    if (ctx->capturing)
        return fail(IMDFT_ERROR_ARGUMENT,
                    "the stream is being captured, but this call would %s: make the same call on device matrices "
                    "once before the capture",
                    action);
    return IMDFT_OK;
}

imdft_status context_wait(imdft_ctx *ctx) {
    TRY(context_refuse_in_capture(ctx, "wait"));
    return ctx->backend->device ? ctx->backend->device->wait(ctx) : IMDFT_OK;
}

void context_name_algorithm(imdft_ctx *ctx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(ctx->last_algorithm, sizeof ctx->last_algorithm, format, arguments);
    va_end(arguments);
}

void context_report_progress(const imdft_ctx *ctx, double fraction) {
    /* A convolution inside another operation is only a part of it. */
    if (ctx->progress && ctx->call_depth == 1)
        ctx->progress(fraction, ctx->progress_user);
}

static imdft_status check_context(const char *call_name, const imdft_ctx *ctx) {
    error_set_call(call_name);
    return check_pointer("ctx", ctx);
}

imdft_status imdft_ctx_set_stream(imdft_ctx *ctx, void *stream) {
    TRY(check_context("ctx_set_stream", ctx));
    if (ctx->backend->device)
        return ctx->backend->device->set_stream(ctx, stream);
    return stream ? fail(IMDFT_ERROR_ARGUMENT, "a CPU context has no stream") : IMDFT_OK;
}

imdft_status imdft_ctx_set_threads(imdft_ctx *ctx, int threads) {
    TRY(check_context("ctx_set_threads", ctx));
    if (threads < 0)
        return fail(IMDFT_ERROR_ARGUMENT, "threads is %d, but must be 0 or more", threads);
    ctx->threads = threads;
    return IMDFT_OK;
}

imdft_status imdft_ctx_set_progress(imdft_ctx *ctx, imdft_progress report, void *user) {
    TRY(check_context("ctx_set_progress", ctx));
    ctx->progress = report;
    ctx->progress_user = user;
    return IMDFT_OK;
}

imdft_status imdft_ctx_set_memory_limit(imdft_ctx *ctx, size_t bytes) {
    TRY(context_enter(ctx, "ctx_set_memory_limit"));
    imdft_status status = store_set_limit(ctx, bytes);
    context_leave(ctx);
    return status;
}

imdft_status imdft_ctx_trim(imdft_ctx *ctx) {
    TRY(context_enter(ctx, "ctx_trim"));
    imdft_status status = context_refuse_in_capture(ctx, "wait");
    if (status == IMDFT_OK)
        store_clear(ctx);
    context_leave(ctx);
    return status;
}

imdft_status imdft_ctx_sync(imdft_ctx *ctx) {
    TRY(context_enter(ctx, "ctx_sync"));
    imdft_status status = context_wait(ctx);
    context_leave(ctx);
    return status;
}

int imdft_ctx_device(const imdft_ctx *ctx) {
    return ctx ? ctx->device : IMDFT_HOST;
}

const char *imdft_ctx_device_name(const imdft_ctx *ctx) {
    return ctx ? ctx->device_name : "";
}

const char *imdft_ctx_last_algorithm(const imdft_ctx *ctx) {
    return ctx ? ctx->last_algorithm : "";
}
