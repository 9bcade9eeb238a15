/* A context: a device, a stream, a bounded plan cache and scratch memory. */
#ifndef IMDFT_CONTEXT_H
#define IMDFT_CONTEXT_H

#include <imdft/status.h>

/* Where a context works or a matrix lives. */
enum { IMDFT_HOST = 0 };
#define IMDFT_CUDA(ordinal) ((ordinal) + 1)

typedef struct imdft_ctx imdft_ctx;

/* device: "cpu", "cuda", "cuda:1", or NULL / "auto" for the first GPU, else the CPU. "cuda" never falls back. */
IMDFT_API imdft_status imdft_ctx_create(const char *device, imdft_ctx **ctx);

/* Its matrices stay valid; destroy its plans and convolvers first. Safe on NULL. */
IMDFT_API void imdft_ctx_destroy(imdft_ctx *ctx);

/* Borrows a cudaStream_t, which must live until the next set_stream or destroy. NULL, the default, is the legacy
 * default stream. The new stream waits, on the device, for the context's earlier work: set it before a capture.
 * A CPU context accepts only NULL. */
IMDFT_API imdft_status imdft_ctx_set_stream(imdft_ctx *ctx, void *stream);

/* 0, the default: the cores this process may use. Results do not depend on the count. */
IMDFT_API imdft_status imdft_ctx_set_threads(imdft_ctx *ctx, int threads);

/* Bounds the scratch, work areas and kernel spectra that imdft holds; cached plans are bounded in number too.
 * 0, the default, lets a call take what it needs. Convolution works in pieces to fit; else IMDFT_ERROR_LIMIT. */
IMDFT_API imdft_status imdft_ctx_set_memory_limit(imdft_ctx *ctx, size_t bytes);

/* A convolution of host images calls `report` on the calling thread as it goes, with a fraction that rises to 1.
 * `report` must not use ctx. NULL turns it off. */
typedef void (*imdft_progress)(double fraction, void *user);
IMDFT_API imdft_status imdft_ctx_set_progress(imdft_ctx *ctx, imdft_progress report, void *user);

/* Frees cached plans and scratch. Graphs captured earlier must not be launched again. */
IMDFT_API imdft_status imdft_ctx_trim(imdft_ctx *ctx);

/* Waits for the work queued on the context's stream. */
IMDFT_API imdft_status imdft_ctx_sync(imdft_ctx *ctx);

/* IMDFT_HOST or IMDFT_CUDA(n). */
IMDFT_API int imdft_ctx_device(const imdft_ctx *ctx);

/* Both are for people, and their wording may change: "NVIDIA H100 80GB HBM3", "tiles 128x128". */
IMDFT_API const char *imdft_ctx_device_name(const imdft_ctx *ctx);
IMDFT_API const char *imdft_ctx_last_algorithm(const imdft_ctx *ctx);

#endif
