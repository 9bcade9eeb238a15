/* Allocating matrices and counting their references. */
#include "core/context.h"
#include "core/error.h"
#include "core/memory.h"
#include <stdatomic.h>
#include <stdlib.h>

/* Rows start on whole cache lines of the GPU. Narrow ones stay dense, as padding would multiply their size. */
enum { PITCH_ALIGNMENT = 128, NARROWEST_PITCHED_ROW = 16 };

struct imdft_buffer {
    atomic_long references;
    void *base;
    size_t bytes;
    int device;
    buffer_release release;
};

imdft_status mat_adopt(imdft_mat *mat, void *base, size_t bytes, buffer_release release) {
    struct imdft_buffer *buffer = host_allocate(sizeof *buffer);
    if (!buffer)
        return IMDFT_ERROR_MEMORY;
    atomic_init(&buffer->references, 1);
    buffer->base = base;
    buffer->bytes = bytes;
    buffer->device = mat->device;
    buffer->release = release;
    mat->owner = buffer;
    return IMDFT_OK;
}

void mat_retain(const imdft_mat *mat) {
    if (mat->owner)
        atomic_fetch_add_explicit(&mat->owner->references, 1, memory_order_relaxed);
}

void imdft_mat_release(imdft_mat *mat) {
    if (!mat)
        return;
    struct imdft_buffer *buffer = mat->owner;
    if (buffer && atomic_fetch_sub_explicit(&buffer->references, 1, memory_order_acq_rel) == 1) {
        buffer->release(buffer->base, buffer->bytes, buffer->device);
        free(buffer);
    }
    *mat = (imdft_mat){0};
}

void mat_replace(imdft_mat *mat, const imdft_mat *replacement) {
    imdft_mat_release(mat);
    *mat = *replacement;
}

static imdft_status allocate_block(imdft_ctx *ctx, bool pinned, size_t bytes, void **block, buffer_release *release) {
    if (!ctx || !ctx->backend->device) {
        *release = host_release;
        *block = host_allocate(bytes);
        return *block ? IMDFT_OK : IMDFT_ERROR_MEMORY;
    }
    TRY(context_refuse_in_capture(ctx, "allocate"));
    *release = pinned ? ctx->backend->device->release_pinned : ctx->backend->release;
    return (pinned ? ctx->backend->device->allocate_pinned : ctx->backend->allocate)(ctx, bytes, block);
}

static int device_for(const imdft_ctx *ctx, enum mat_memory memory) {
    return ctx && memory != MAT_PINNED ? ctx->device : IMDFT_HOST;
}

imdft_status mat_allocate(imdft_ctx *ctx, struct shape shape, enum mat_memory memory, imdft_mat *fresh) {
    size_t bytes;
    TRY(shape_bytes(shape, &bytes));
    imdft_mat mat = mat_over(NULL, shape, device_for(ctx, memory));
    if (memory == MAT_PITCHED && mat.device != IMDFT_HOST && mat.rows > 1 && mat.cols > 1 &&
        mat.step >= NARROWEST_PITCHED_ROW) {
        mat.step = (size_t)round_up((int64_t)mat.step, PITCH_ALIGNMENT);
        mat.plane_step = mat.step * (size_t)mat.rows;
        bytes = mat.plane_step * (size_t)mat.planes;
    }
    buffer_release release;
    TRY(allocate_block(ctx, memory == MAT_PINNED, bytes, &mat.data, &release));
    imdft_status status = mat_adopt(&mat, mat.data, bytes, release);
    if (status == IMDFT_OK)
        *fresh = mat;
    else
        release(mat.data, bytes, mat.device);
    return status;
}

static bool matches(const imdft_ctx *ctx, const imdft_mat *mat, struct shape shape, enum mat_memory memory) {
    if (!mat->data || !shapes_equal(shape_of(mat), shape) || mat->device != device_for(ctx, memory))
        return false;
    if (memory == MAT_PINNED && ctx && ctx->backend->device && !ctx->backend->device->is_pinned(mat->data))
        return false;
    return memory == MAT_PITCHED || imdft_mat_is_continuous(mat);
}

static imdft_status keep_or_replace(imdft_ctx *ctx, imdft_mat *mat, struct shape shape, enum mat_memory memory) {
    TRY(check_pointer("mat", mat));
    if (matches(ctx, mat, shape, memory))
        return IMDFT_OK;
    imdft_mat fresh;
    TRY(mat_allocate(ctx, shape, memory, &fresh));
    mat_replace(mat, &fresh);
    return IMDFT_OK;
}

static imdft_status create(const char *name, imdft_ctx *ctx, imdft_mat *mat, struct shape shape,
                           enum mat_memory memory) {
    if (!ctx) {
        error_set_call(name);
        return keep_or_replace(NULL, mat, shape, memory);
    }
    TRY(context_enter(ctx, name));
    imdft_status status = keep_or_replace(ctx, mat, shape, memory);
    context_leave(ctx);
    return status;
}

imdft_status imdft_mat_create(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type, int channels) {
    return create("mat_create", ctx, mat, (struct shape){1, rows, cols, channels, type}, MAT_PITCHED);
}

imdft_status imdft_mat_create_continuous(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type,
                                         int channels) {
    return create("mat_create_continuous", ctx, mat, (struct shape){1, rows, cols, channels, type}, MAT_CONTINUOUS);
}

imdft_status imdft_mat_create_planes(imdft_ctx *ctx, imdft_mat *mat, int planes, int rows, int cols, imdft_type type,
                                     int channels) {
    return create("mat_create_planes", ctx, mat, (struct shape){planes, rows, cols, channels, type}, MAT_PITCHED);
}

imdft_status imdft_mat_create_pinned(imdft_ctx *ctx, imdft_mat *mat, int rows, int cols, imdft_type type,
                                     int channels) {
    return create("mat_create_pinned", ctx, mat, (struct shape){1, rows, cols, channels, type}, MAT_PINNED);
}

imdft_status imdft_mat_wrap(imdft_mat *mat, void *data, int rows, int cols, imdft_type type, int channels,
                            size_t step) {
    error_set_call("mat_wrap");
    TRY(check_pointer("mat", mat));
    TRY(check_pointer("data", data));
    imdft_mat wrapped = {.data = data, .step = step, .rows = rows, .cols = cols, .channels = channels, .type = type};
    TRY(mat_check("the memory", &wrapped, &wrapped));
    const struct backend *cuda = find_cuda_backend();
    wrapped.device = cuda ? cuda->device->device_of(data) : IMDFT_HOST;
    mat_replace(mat, &wrapped);
    return IMDFT_OK;
}
