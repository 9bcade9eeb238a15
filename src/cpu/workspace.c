#include "cpu/cpu.h"

imdft_status workspace_take(imdft_ctx *ctx, int64_t share_bytes, int *workers, struct workspace *workspace) {
    workspace->share_bytes = round_up(share_bytes, STORE_GRAIN);
    size_t shares_that_fit = store_room(ctx) / (size_t)workspace->share_bytes;
    if (shares_that_fit < (size_t)*workers)
        *workers = (int)max64(1, (int64_t)shares_that_fit);
    void *block = NULL;
    TRY(scratch_take(ctx, (size_t)(workspace->share_bytes * *workers), &block));
    workspace->memory = block;
    return IMDFT_OK;
}
