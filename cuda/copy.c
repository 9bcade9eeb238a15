#include "copy.h"

#include "parcel.h"
#include "state.h"
#include <limits.h>
#include <string.h>

/* Past this size, waiting for one transfer is cheaper than launching parcels. */
enum { LARGEST_SENT = 4 << 20 };

/* Runs of bytes at even steps on both sides. */
struct runs {
    size_t bytes, count, src_step, dst_step;
};

static cudaError_t copy_runs(cudaStream_t stream, const char *src, char *dst, struct runs runs) {
    if (runs.count == 1 || (runs.src_step == runs.bytes && runs.dst_step == runs.bytes))
        return cudaMemcpyAsync(dst, src, runs.bytes * runs.count, cudaMemcpyDefault, stream);
    if (runs.src_step <= INT_MAX && runs.dst_step <= INT_MAX)
        return cudaMemcpy2DAsync(dst, runs.dst_step, src, runs.src_step, runs.bytes, runs.count, cudaMemcpyDefault,
                                 stream);
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < runs.count && error == cudaSuccess; i++)
        error =
            cudaMemcpyAsync(dst + i * runs.dst_step, src + i * runs.src_step, runs.bytes, cudaMemcpyDefault, stream);
    return error;
}

imdft_status copy_on_stream(cudaStream_t stream, const imdft_mat *src, const imdft_mat *dst) {
    struct runs rows = {mat_row_bytes(src), (size_t)src->rows, src->step, dst->step};
    struct runs planes = {rows.bytes, (size_t)src->planes, src->plane_step, dst->plane_step};
    if (planes.src_step == rows.src_step * rows.count && planes.dst_step == rows.dst_step * rows.count) {
        rows.count *= planes.count;
        planes.count = 1;
    }
    /* Each call takes the longer axis whole. */
    struct runs inner = rows.count >= planes.count ? rows : planes, outer = rows.count >= planes.count ? planes : rows;
    for (size_t i = 0; i < outer.count; i++)
        TRY(cuda_status(copy_runs(stream, (const char *)src->data + i * outer.src_step,
                                  (char *)dst->data + i * outer.dst_step, inner),
                        "a copy"));
    return IMDFT_OK;
}

imdft_status cuda_copy(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst) {
    return copy_on_stream(queue_of(ctx)->stream, src, dst);
}

/* Copies `bytes` of a host matrix, counted as if it were continuous. */
static void gather_bytes(const imdft_mat *src, size_t first, size_t bytes, char *to) {
    size_t row_bytes = mat_row_bytes(src);
    for (size_t done = 0, run; done < bytes; done += run) {
        size_t row = (first + done) / row_bytes, within = (first + done) % row_bytes;
        run = (size_t)min64((int64_t)(row_bytes - within), (int64_t)(bytes - done));
        memcpy(to + done, mat_row(src, (int64_t)row) + within, run);
    }
}

imdft_status cuda_send(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *dst) {
    size_t total = mat_row_bytes(src) * (size_t)mat_row_count(src);
    if (total > LARGEST_SENT) {
        TRY(context_refuse_in_capture(ctx, "wait"));
        TRY(cuda_copy(ctx, src, dst));
        return context_wait(ctx);
    }
    for (size_t first = 0; first < total; first += PARCEL_BYTES) {
        char parcel[PARCEL_BYTES];
        size_t bytes = (size_t)min64((int64_t)(total - first), PARCEL_BYTES);
        gather_bytes(src, first, bytes, parcel);
        TRY(cuda_status(launch_parcel(queue_of(ctx), parcel, (int)bytes, (char *)dst->data + first),
                        "sending a kernel"));
    }
    return IMDFT_OK;
}
