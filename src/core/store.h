/* What a context holds between calls: scratch blocks and cached plans, within its memory limit.
 * Only the calling thread uses these functions. */
#ifndef IMDFT_CORE_STORE_H
#define IMDFT_CORE_STORE_H

#include "core/grid.h"

/* ---- Scratch: a stack of blocks on the context's device, which the end of a public call unwinds ---- */

imdft_status scratch_take(imdft_ctx *ctx, size_t bytes, void **block);

/* A grid_dense over a new block. */
imdft_status scratch_take_grid(imdft_ctx *ctx, const int64_t size[AXIS_COUNT], imdft_type type, struct grid *grid);

/* To give blocks back early, as a loop must. */
int scratch_mark(const imdft_ctx *ctx);
void scratch_unwind(imdft_ctx *ctx, int mark);

/* ---- Cache: least recently used first out, but never what the running call has touched ---- */

/* Compared as bytes, so it has no padding. `kind` is the address of a constant of the caller's, unused words are 0.
 * `kernel_id` ties an entry to a convolver, or is 0. */
struct cache_key {
    const void *kind;
    uint64_t kernel_id;
    int64_t words[20];
};

typedef void (*cache_destroy)(imdft_ctx *ctx, void *value);

/* NULL when it is not there. */
void *cache_find(imdft_ctx *ctx, const struct cache_key *key);

/* Takes over `value`, and destroys it on failure. `bytes` count against the memory limit. */
imdft_status cache_add(imdft_ctx *ctx, const struct cache_key *key, void *value, size_t bytes, cache_destroy destroy);

/* Cached memory on the context's device. If `is_new`, the caller fills it, or calls cache_remove. */
imdft_status cache_memory(imdft_ctx *ctx, const struct cache_key *key, size_t bytes, void **block, bool *is_new);

/* Memory for something made from a kernel: cached when key->kernel_id is set, else scratch and always new. */
imdft_status kernel_memory(imdft_ctx *ctx, const struct cache_key *key, size_t bytes, void **block, bool *is_new);

void cache_remove(imdft_ctx *ctx, const struct cache_key *key);
void cache_remove_kernel(imdft_ctx *ctx, uint64_t kernel_id);

/* ---- Both ---- */

/* What the running call may still take, in blocks rounded up to STORE_GRAIN; SIZE_MAX without a limit. */
enum { STORE_GRAIN = 256 };
size_t store_room(const imdft_ctx *ctx);

size_t store_bytes_held(const imdft_ctx *ctx);

/* Plans were made for the old limit, so a new one drops all that no graph needs. */
imdft_status store_set_limit(imdft_ctx *ctx, size_t bytes);
void store_clear(imdft_ctx *ctx);

#endif
