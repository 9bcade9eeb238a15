#include "cpu/transform/root_table.h"

imdft_status root_table_find(imdft_ctx *ctx, int64_t order, struct root_table *table) {
    static const char kind = 0;
    int bits = (65 - __builtin_clzll((uint64_t)order)) / 2;
    int64_t count = (int64_t)1 << bits;
    void *block = NULL;
    bool is_new = false;
    TRY(cache_memory(ctx, &(struct cache_key){.kind = &kind, .words = {order}}, 2 * (size_t)count * sizeof(struct root),
                     &block, &is_new));
    struct root *roots = block;
    for (int64_t i = 0; is_new && i < count; i++) {
        roots[i] = unit_root(i, order);
        roots[count + i] = unit_root(i * count, order);
    }
    *table = (struct root_table){bits, roots, roots + count};
    return IMDFT_OK;
}
