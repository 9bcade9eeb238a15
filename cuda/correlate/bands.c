#include "correlate/bands.h"

#include "copy.h"
#include "core/border.h"
#include "core/store.h"
#include "correlate/band_cut.h"
#include "correlate/choice.h"

struct pipeline {
    imdft_ctx *ctx;
    const struct correlation *problem;
    const imdft_mat *src, *dst;
    struct band_cut cut;
    void *sources[BAND_SLOTS], *results[BAND_SLOTS];
};

struct band {
    struct band_reach reach[BAND_AXES];
    imdft_mat source, result; /* on the device */
    int slot;
};

void close_transfer_lanes(struct transfer_lanes *lanes) {
    cudaEvent_t *events[] = {lanes->uploaded, lanes->computed, lanes->downloaded};
    for (size_t kind = 0; kind < COUNT_OF(events); kind++)
        for (int slot = 0; slot < BAND_SLOTS && events[kind][slot]; slot++)
            (void)cudaEventDestroy(events[kind][slot]);
    if (lanes->up)
        (void)cudaStreamDestroy(lanes->up);
    if (lanes->down)
        (void)cudaStreamDestroy(lanes->down);
}

/* After a failure, the next call makes what is still missing. */
static imdft_status open_transfer_lanes(struct transfer_lanes *lanes) {
    cudaEvent_t *events[] = {lanes->uploaded, lanes->computed, lanes->downloaded};
    for (size_t kind = 0; kind < COUNT_OF(events); kind++)
        for (int slot = 0; slot < BAND_SLOTS; slot++)
            if (!events[kind][slot])
                TRY(cuda_status(cudaEventCreateWithFlags(&events[kind][slot], cudaEventDisableTiming),
                                "making an event"));
    cudaStream_t *streams[] = {&lanes->up, &lanes->down};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (!*streams[i])
            TRY(cuda_status(cudaStreamCreateWithFlags(streams[i], cudaStreamNonBlocking), "making a stream"));
    return IMDFT_OK;
}

/* What `later` gets from now on waits for what `earlier` has so far. */
static imdft_status order_streams(cudaStream_t earlier, cudaEvent_t event, cudaStream_t later) {
    TRY(cuda_status(cudaEventRecord(event, earlier), "marking a stream"));
    return cuda_status(cudaStreamWaitEvent(later, event, 0), "ordering two streams");
}

static imdft_mat part_of(const imdft_mat *whole, const int64_t first[BAND_AXES], const int64_t size[BAND_AXES]) {
    return mat_rectangle(mat_plane_range(*whole, (int)first[AXIS_PLANE], (int)size[AXIS_PLANE]), (int)first[AXIS_ROW],
                         (int)first[AXIS_COL], (int)size[AXIS_ROW], (int)size[AXIS_COL]);
}

static struct band band_at(const struct pipeline *pipeline, int64_t number) {
    struct band band = {.slot = (int)(number % BAND_SLOTS)};
    const struct band_reach *reach = band.reach;
    for (int axis = BAND_AXES - 1; axis >= 0; axis--) {
        band.reach[axis] = reach_of_band(pipeline->problem, &pipeline->cut, axis, number % pipeline->cut.count[axis]);
        number /= pipeline->cut.count[axis];
    }
    struct shape source = {(int)reach[AXIS_PLANE].source_length, (int)reach[AXIS_ROW].source_length,
                           (int)reach[AXIS_COL].source_length, pipeline->src->channels, pipeline->src->type};
    struct shape result = {(int)reach[AXIS_PLANE].length, (int)reach[AXIS_ROW].length, (int)reach[AXIS_COL].length,
                           pipeline->dst->channels, pipeline->dst->type};
    band.source = mat_over(pipeline->sources[band.slot], source, pipeline->ctx->device);
    band.result = mat_over(pipeline->results[band.slot], result, pipeline->ctx->device);
    return band;
}

/* A reach that wraps round an edge comes in two runs on that axis. */
static imdft_status upload(const struct pipeline *pipeline, const struct band *band, cudaStream_t stream) {
    const imdft_mat *src = pipeline->src;
    const struct band_reach *down = &band->reach[AXIS_ROW], *across = &band->reach[AXIS_COL];
    int64_t from[BAND_AXES] = {band->reach[AXIS_PLANE].source_first}, to[BAND_AXES] = {0};
    int64_t size[BAND_AXES] = {band->source.planes};
    for (to[AXIS_ROW] = 0; to[AXIS_ROW] < down->source_length; to[AXIS_ROW] += size[AXIS_ROW]) {
        from[AXIS_ROW] = wrap_index(down->source_first + to[AXIS_ROW], src->rows);
        size[AXIS_ROW] = min64(down->source_length - to[AXIS_ROW], src->rows - from[AXIS_ROW]);
        for (to[AXIS_COL] = 0; to[AXIS_COL] < across->source_length; to[AXIS_COL] += size[AXIS_COL]) {
            from[AXIS_COL] = wrap_index(across->source_first + to[AXIS_COL], src->cols);
            size[AXIS_COL] = min64(across->source_length - to[AXIS_COL], src->cols - from[AXIS_COL]);
            imdft_mat run = part_of(src, from, size), target = part_of(&band->source, to, size);
            TRY(copy_on_stream(stream, &run, &target));
        }
    }
    return IMDFT_OK;
}

static imdft_status compute(const struct pipeline *pipeline, const struct band *band) {
    struct correlation part =
        correlation_of_planes(pipeline->problem, band->reach[AXIS_PLANE].first, band->result.planes);
    part.dst = grid_of_mat(&band->result);
    part.src = grid_broadcast(grid_of_mat(&band->source), (const int64_t[]){band->result.planes, 1, 1, 1});
    part.top = band->reach[AXIS_ROW].lead;
    part.left = band->reach[AXIS_COL].lead;
    return cuda_correlate(pipeline->ctx, &part);
}

static imdft_status download(const struct pipeline *pipeline, const struct band *band, cudaStream_t stream) {
    const struct band_reach *reach = band->reach;
    imdft_mat target =
        part_of(pipeline->dst, (const int64_t[]){reach[AXIS_PLANE].first, reach[AXIS_ROW].first, reach[AXIS_COL].first},
                (const int64_t[]){band->result.planes, band->result.rows, band->result.cols});
    return copy_on_stream(stream, &band->result, &target);
}

static imdft_status run_bands(const struct pipeline *pipeline, int64_t total) {
    struct cuda_state *state = state_of(pipeline->ctx);
    const struct transfer_lanes *lanes = &state->lanes;
    cudaStream_t stream = state->queue.stream;
    TRY(order_streams(stream, state->handover, lanes->up));
    for (int64_t number = 0; number < total; number++) {
        struct band band = band_at(pipeline, number);
        if (number >= BAND_SLOTS) {
            TRY(cuda_status(cudaEventSynchronize(lanes->downloaded[band.slot]), "a band"));
            context_report_progress(pipeline->ctx, (double)(number - BAND_SLOTS + 1) / (double)total);
        }
        TRY(upload(pipeline, &band, lanes->up));
        TRY(order_streams(lanes->up, lanes->uploaded[band.slot], stream));
        TRY(compute(pipeline, &band));
        TRY(order_streams(stream, lanes->computed[band.slot], lanes->down));
        TRY(download(pipeline, &band, lanes->down));
        TRY(cuda_status(cudaEventRecord(lanes->downloaded[band.slot], lanes->down), "marking a stream"));
    }
    return IMDFT_OK;
}

imdft_status cuda_correlate_in_bands(imdft_ctx *ctx, const struct correlation *problem, const imdft_mat *src,
                                     const imdft_mat *dst) {
    struct pipeline pipeline = {.ctx = ctx, .problem = problem, .src = src, .dst = dst};
    /* The algorithm gets a share too, for its spectra and work area. */
    if (!cut_bands(problem, store_room(ctx) / (BAND_SLOTS + 1), &pipeline.cut))
        return fail(IMDFT_ERROR_LIMIT, "the memory limit of %zu bytes leaves no room for a band of the image",
                    ctx->memory_limit);
    int64_t total = pipeline.cut.count[AXIS_PLANE] * pipeline.cut.count[AXIS_ROW] * pipeline.cut.count[AXIS_COL];
    for (int slot = 0; slot < min64(total, BAND_SLOTS); slot++) {
        TRY(scratch_take(ctx, pipeline.cut.src_bytes, &pipeline.sources[slot]));
        TRY(scratch_take(ctx, pipeline.cut.dst_bytes, &pipeline.results[slot]));
    }
    struct transfer_lanes *lanes = &state_of(ctx)->lanes;
    TRY(open_transfer_lanes(lanes));
    imdft_status status = run_bands(&pipeline, total);
    cudaError_t uploads = cudaStreamSynchronize(lanes->up), downloads = cudaStreamSynchronize(lanes->down);
    return status != IMDFT_OK ? status : cuda_status(uploads != cudaSuccess ? uploads : downloads, "a band");
}
