#include "core/store.h"

#include "core/context.h"
#include "core/error.h"
#include "core/memory.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_STORED = 128 };

struct stored {
    struct stored *next;
    struct cache_key key;
    void *value;
    size_t bytes;
    cache_destroy destroy; /* NULL: `value` is memory from the back end */
    uint64_t last_call;
    int depth; /* of a scratch block, in the stack */
    bool is_scratch, is_taken;
    bool is_captured; /* a graph may still use it */
};

static size_t in_grains(size_t bytes) {
    return bytes > SIZE_MAX - STORE_GRAIN ? SIZE_MAX : (bytes + STORE_GRAIN - 1) / STORE_GRAIN * STORE_GRAIN;
}

static bool is_needed(const imdft_ctx *ctx, const struct stored *item) {
    return item->is_captured || (item->is_scratch ? item->is_taken : item->last_call == ctx->call_serial);
}

static void discard(imdft_ctx *ctx, struct stored **link) {
    struct stored *item = *link;
    *link = item->next;
    if (item->destroy)
        item->destroy(ctx, item->value);
    else
        ctx->backend->release(item->value, item->bytes, ctx->device);
    free(item);
}

static struct stored *use(imdft_ctx *ctx, struct stored **link) {
    struct stored *item = *link;
    *link = item->next;
    item->next = ctx->stored;
    ctx->stored = item;
    item->last_call = ctx->call_serial;
    item->is_captured |= ctx->capturing;
    return item;
}

size_t store_bytes_held(const imdft_ctx *ctx) {
    size_t bytes = 0;
    for (const struct stored *item = ctx->stored; item; item = item->next)
        bytes += item->bytes;
    return bytes;
}

static size_t bytes_needed(const imdft_ctx *ctx) {
    size_t bytes = 0;
    for (const struct stored *item = ctx->stored; item; item = item->next)
        bytes += is_needed(ctx, item) ? item->bytes : 0;
    return bytes;
}

size_t store_room(const imdft_ctx *ctx) {
    return ctx->memory_limit ? (ctx->memory_limit - bytes_needed(ctx)) / STORE_GRAIN * STORE_GRAIN : SIZE_MAX;
}

static bool evict_oldest(imdft_ctx *ctx, bool must_free_memory) {
    struct stored **oldest = NULL;
    for (struct stored **link = &ctx->stored; *link; link = &(*link)->next)
        if (!is_needed(ctx, *link) && (!must_free_memory || (*link)->bytes > 0))
            oldest = link;
    if (oldest)
        discard(ctx, oldest);
    return oldest != NULL;
}

static int stored_count(const imdft_ctx *ctx) {
    int count = 0;
    for (const struct stored *item = ctx->stored; item; item = item->next)
        count++;
    return count;
}

static imdft_status make_room(imdft_ctx *ctx, size_t bytes) {
    if (bytes > store_room(ctx))
        return fail(IMDFT_ERROR_LIMIT, "it needs %zu bytes beside %zu in use, but the memory limit is %zu", bytes,
                    bytes_needed(ctx), ctx->memory_limit);
    while (ctx->memory_limit && store_bytes_held(ctx) + bytes > ctx->memory_limit && evict_oldest(ctx, true)) {
    }
    while (stored_count(ctx) >= MOST_STORED && evict_oldest(ctx, false)) {
    }
    return IMDFT_OK;
}

/* Puts a copy of `model` first in the list. Without a value it gets new memory. */
static imdft_status insert(imdft_ctx *ctx, struct stored model) {
    TRY(context_refuse_in_capture(ctx, model.value ? "plan" : "allocate"));
    TRY(make_room(ctx, model.bytes));
    struct stored *item = host_allocate(sizeof *item);
    if (!item)
        return IMDFT_ERROR_MEMORY;
    imdft_status status = model.value ? IMDFT_OK : ctx->backend->allocate(ctx, model.bytes, &model.value);
    if (status != IMDFT_OK) {
        free(item);
        return status;
    }
    model.next = ctx->stored;
    model.last_call = ctx->call_serial;
    *item = model;
    ctx->stored = item;
    return IMDFT_OK;
}

/* Without a limit each depth of the stack has one block that only grows, so no repeat allocates. Under a limit
 * only an exact size will do, so that whether a call fits never depends on the calls before it. */
static struct stored **find_scratch(imdft_ctx *ctx, size_t bytes) {
    for (struct stored **link = &ctx->stored; *link; link = &(*link)->next) {
        const struct stored *item = *link;
        bool suits =
            ctx->memory_limit ? item->bytes == bytes : item->depth == ctx->scratch_depth && item->bytes >= bytes;
        if (item->is_scratch && !item->is_taken && suits)
            return link;
    }
    return NULL;
}

imdft_status scratch_take(imdft_ctx *ctx, size_t bytes, void **block) {
    bytes = in_grains(bytes ? bytes : 1);
    struct stored **link = find_scratch(ctx, bytes);
    if (!link) {
        TRY(context_refuse_in_capture(ctx, "allocate"));
        struct stored **outgrown = find_scratch(ctx, 0);
        if (outgrown && !(*outgrown)->is_captured)
            discard(ctx, outgrown);
        TRY(insert(ctx, (struct stored){.bytes = bytes, .is_scratch = true}));
        link = &ctx->stored;
    }
    struct stored *item = use(ctx, link);
    item->is_taken = true;
    item->depth = ctx->scratch_depth++;
    *block = item->value;
    return IMDFT_OK;
}

imdft_status scratch_take_grid(imdft_ctx *ctx, const int64_t size[AXIS_COUNT], imdft_type type, struct grid *grid) {
    int64_t bytes = type_bytes(type);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (__builtin_mul_overflow(bytes, size[axis], &bytes))
            return fail(IMDFT_ERROR_LIMIT, "its scratch would take more than 2^63 bytes");
    void *block;
    TRY(scratch_take(ctx, (size_t)bytes, &block));
    *grid = grid_dense(block, size, type);
    return IMDFT_OK;
}

int scratch_mark(const imdft_ctx *ctx) {
    return ctx->scratch_depth;
}

void scratch_unwind(imdft_ctx *ctx, int mark) {
    for (struct stored *item = ctx->stored; item && ctx->scratch_depth > mark; item = item->next)
        if (item->is_taken && item->depth >= mark) {
            item->is_taken = false;
            ctx->scratch_depth--;
        }
}

static struct stored **find_entry(imdft_ctx *ctx, const struct cache_key *key) {
    for (struct stored **link = &ctx->stored; *link; link = &(*link)->next)
        if (!(*link)->is_scratch && memcmp(&(*link)->key, key, sizeof *key) == 0)
            return link;
    return NULL;
}

void *cache_find(imdft_ctx *ctx, const struct cache_key *key) {
    struct stored **link = find_entry(ctx, key);
    return link ? use(ctx, link)->value : NULL;
}

imdft_status cache_add(imdft_ctx *ctx, const struct cache_key *key, void *value, size_t bytes, cache_destroy destroy) {
    imdft_status status =
        insert(ctx, (struct stored){.key = *key, .value = value, .bytes = in_grains(bytes), .destroy = destroy});
    if (status != IMDFT_OK)
        destroy(ctx, value);
    return status;
}

imdft_status cache_memory(imdft_ctx *ctx, const struct cache_key *key, size_t bytes, void **block, bool *is_new) {
    *block = cache_find(ctx, key);
    *is_new = *block == NULL;
    if (*is_new) {
        TRY(insert(ctx, (struct stored){.key = *key, .bytes = in_grains(bytes ? bytes : 1)}));
        *block = ctx->stored->value;
    }
    return IMDFT_OK;
}

imdft_status kernel_memory(imdft_ctx *ctx, const struct cache_key *key, size_t bytes, void **block, bool *is_new) {
    if (key->kernel_id != 0)
        return cache_memory(ctx, key, bytes, block, is_new);
    *is_new = true;
    return scratch_take(ctx, bytes, block);
}

void cache_remove(imdft_ctx *ctx, const struct cache_key *key) {
    struct stored **link = find_entry(ctx, key);
    if (link)
        discard(ctx, link);
}

void cache_remove_kernel(imdft_ctx *ctx, uint64_t kernel_id) {
    for (struct stored **link = &ctx->stored; *link;)
        if ((*link)->key.kernel_id == kernel_id)
            discard(ctx, link);
        else
            link = &(*link)->next;
}

imdft_status store_set_limit(imdft_ctx *ctx, size_t bytes) {
    if (bytes == ctx->memory_limit)
        return IMDFT_OK;
    TRY(context_refuse_in_capture(ctx, "wait"));
    if (bytes != 0 && bytes_needed(ctx) > bytes)
        return fail(IMDFT_ERROR_LIMIT, "captured graphs use %zu bytes, more than a limit of %zu; trim first",
                    bytes_needed(ctx), bytes);
    while (evict_oldest(ctx, false)) {
    }
    ctx->memory_limit = bytes;
    return IMDFT_OK;
}

void store_clear(imdft_ctx *ctx) {
    while (ctx->stored)
        discard(ctx, &ctx->stored);
}
