/* Blurs a stream of frames. Three lanes, each with its own stream and pinned buffers, take frames in turn, so one
 * frame's upload, another's arithmetic and a third's download run at once. After the first round nothing allocates. */
#include <cuda_runtime_api.h>

#include "sample.h"
#include <string.h>

enum { ROWS = 1080, COLS = 1920, CHANNELS = 3, LANES = 3, FRAMES = 60 };

struct lane {
    cudaStream_t stream;
    imdft_ctx *ctx; /* one a stream, as a context's scratch serves one stream at a time */
    imdft_convolver *blur;
    imdft_mat host_in, host_out, device_in, device_out;
};

static void open_lane(struct lane *lane, const imdft_mat *kernel) {
    lane->ctx = gpu_or_skip();
    must_cuda(cudaStreamCreateWithFlags(&lane->stream, cudaStreamNonBlocking));
    must(imdft_ctx_set_stream(lane->ctx, lane->stream));
    must(imdft_convolver_create(lane->ctx, kernel, &(imdft_convolve_options){.type = IMDFT_U8}, &lane->blur));
    must(imdft_mat_create_pinned(lane->ctx, &lane->host_in, ROWS, COLS, IMDFT_U8, CHANNELS));
    must(imdft_mat_create_pinned(lane->ctx, &lane->host_out, ROWS, COLS, IMDFT_U8, CHANNELS));
    must(imdft_mat_create(lane->ctx, &lane->device_in, ROWS, COLS, IMDFT_U8, CHANNELS));
    must(imdft_mat_create(lane->ctx, &lane->device_out, ROWS, COLS, IMDFT_U8, CHANNELS));
}

static void close_lane(struct lane *lane) {
    imdft_mat_release(&lane->host_in);
    imdft_mat_release(&lane->host_out);
    imdft_mat_release(&lane->device_in);
    imdft_mat_release(&lane->device_out);
    imdft_convolver_destroy(lane->blur);
    imdft_ctx_destroy(lane->ctx); /* before the stream that it borrows */
    must_cuda(cudaStreamDestroy(lane->stream));
}

/* Only queues work. A decoder would fill the frame; here it is flat, at a level that tells it from the others. */
static void submit(struct lane *lane, int frame) {
    memset(lane->host_in.data, frame, ROWS * lane->host_in.step);
    must(imdft_upload_async(lane->ctx, &lane->host_in, &lane->device_in));
    must(imdft_convolver_apply(lane->blur, &lane->device_in, &lane->device_out));
    must(imdft_download_async(lane->ctx, &lane->device_out, &lane->host_out));
}

/* Waits for this lane alone, and says whether its frame came back: blurring leaves a flat one as it is. */
static bool collect(struct lane *lane) {
    must(imdft_ctx_sync(lane->ctx));
    return memcmp(lane->host_out.data, lane->host_in.data, ROWS * lane->host_in.step) == 0;
}

int main(void) {
    imdft_mat kernel = {0};
    struct lane lanes[LANES] = {0};
    must(imdft_kernel_disk(&kernel, 15));
    for (int i = 0; i < LANES; i++)
        open_lane(&lanes[i], &kernel);

    int right = 0;
    for (int frame = 0; frame < FRAMES + LANES; frame++) {
        struct lane *lane = &lanes[frame % LANES];
        if (frame >= LANES)
            right += collect(lane);
        if (frame < FRAMES)
            submit(lane, frame);
    }
    printf("%d of %d frames came back right from %s\n", right, FRAMES, imdft_ctx_device_name(lanes[0].ctx));

    for (int i = 0; i < LANES; i++)
        close_lane(&lanes[i]);
    imdft_mat_release(&kernel);
    return right == FRAMES ? EXIT_SUCCESS : EXIT_FAILURE;
}
