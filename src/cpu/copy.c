#include "cpu/cpu.h"
#include <string.h>

enum { BYTES_PER_ITEM = 1 << 20 };
static const double CYCLES_PER_BYTE = 0.15;

struct copy {
    const imdft_mat *src, *dst;
    int64_t run_bytes, total_bytes; /* a run is a row, or everything when neither side has gaps */
};

static void copy_item(const void *task, int64_t item, int worker) {
    (void)worker;
    const struct copy *copy = task;
    int64_t done = item * BYTES_PER_ITEM;
    int64_t end = min64(done + BYTES_PER_ITEM, copy->total_bytes);
    int64_t offset = done % copy->run_bytes;
    for (int64_t run = done / copy->run_bytes; done < end; run++, offset = 0) {
        int64_t bytes = min64(copy->run_bytes - offset, end - done);
        memcpy(mat_row(copy->dst, run) + offset, mat_row(copy->src, run) + offset, (size_t)bytes);
        done += bytes;
    }
}

imdft_status cpu_copy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst) {
    struct copy copy = {src, dst, (int64_t)mat_row_bytes(src), 0};
    copy.total_bytes = copy.run_bytes * mat_row_count(src);
    if (imdft_mat_is_continuous(src) && imdft_mat_is_continuous(dst))
        copy.run_bytes = copy.total_bytes;
    struct pool_job job = {.run = copy_item, .task = &copy, .items = ceil_div(copy.total_bytes, BYTES_PER_ITEM)};
    job.workers = pool_workers_for(ctx, CYCLES_PER_BYTE * (double)copy.total_bytes, job.items);
    pool_run(ctx, &job);
    return IMDFT_OK;
}
