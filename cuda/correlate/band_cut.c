#include "correlate/band_cut.h"

#include "core/store.h"

/* Small enough that the first upload and the last download, which overlap nothing, are brief; large enough that
 * the rows which two bands share are few. */
enum { WANTED_BYTES = 16 << 20, FEWEST_KERNEL_LENGTHS = 16 };

static bool source_is_one_plane(const struct correlation *problem) {
    return problem->src.stride[AXIS_PLANE] == 0;
}

static int64_t source_length(const struct correlation *problem, int axis, int64_t length) {
    if (axis == AXIS_PLANE)
        return source_is_one_plane(problem) ? 1 : length;
    return min64(length + problem->kernel.size[axis] - 1, problem->src.size[axis]);
}

static size_t measure(const struct correlation *problem, struct band_cut *cut) {
    int64_t src_bytes = problem->src.size[AXIS_CHANNEL] * type_bytes(problem->src.type);
    int64_t dst_bytes = problem->dst.size[AXIS_CHANNEL] * type_bytes(problem->dst.type);
    for (int axis = 0; axis < BAND_AXES; axis++) {
        src_bytes *= source_length(problem, axis, cut->size[axis]);
        dst_bytes *= cut->size[axis];
    }
    cut->src_bytes = (size_t)round_up(src_bytes, STORE_GRAIN);
    cut->dst_bytes = (size_t)round_up(dst_bytes, STORE_GRAIN);
    return cut->src_bytes + cut->dst_bytes;
}

/* The largest size on one axis that fits, but not below `least`. */
static void shrink(const struct correlation *problem, int axis, int64_t least, size_t room, struct band_cut *cut) {
    int64_t low = min64(least, cut->size[axis]), high = cut->size[axis];
    while (low < high) {
        cut->size[axis] = (low + high + 1) / 2;
        if (measure(problem, cut) <= room)
            low = cut->size[axis];
        else
            high = cut->size[axis] - 1;
    }
    cut->size[axis] = low;
}

bool cut_bands(const struct correlation *problem, size_t room, struct band_cut *cut) {
    const int64_t *kernel = problem->kernel.size;
    size_t wanted = room < WANTED_BYTES ? room : WANTED_BYTES;
    for (int axis = 0; axis < BAND_AXES; axis++)
        cut->size[axis] = problem->dst.size[axis];
    shrink(problem, AXIS_PLANE, 1, wanted, cut);
    shrink(problem, AXIS_ROW, FEWEST_KERNEL_LENGTHS * kernel[AXIS_ROW], wanted, cut);
    /* Whole rows move fastest, so the cols are cut only when the rows have become few. */
    for (int64_t lengths = FEWEST_KERNEL_LENGTHS / 4; lengths >= 0; lengths--)
        for (int axis = AXIS_ROW; axis <= AXIS_COL; axis++)
            shrink(problem, axis, max64(lengths * kernel[axis], 1), room, cut);
    for (int axis = 0; axis < BAND_AXES; axis++)
        cut->count[axis] = ceil_div(problem->dst.size[axis], cut->size[axis]);
    return measure(problem, cut) <= room;
}

/* A band that reaches past an edge gets the source from that edge on, so the same border holds for it. Only WRAP
 * needs pixels from afar, which the upload fetches, unless the band needs the whole axis anyway. */
struct band_reach reach_of_band(const struct correlation *problem, const struct band_cut *cut, int axis,
                                int64_t index) {
    struct band_reach reach = {.first = index * cut->size[axis]};
    reach.length = min64(cut->size[axis], problem->dst.size[axis] - reach.first);
    reach.source_length = source_length(problem, axis, reach.length);
    if (axis == AXIS_PLANE) {
        reach.source_first = source_is_one_plane(problem) ? 0 : reach.first;
        return reach;
    }
    int64_t wanted_first = reach.first - (axis == AXIS_ROW ? problem->top : problem->left);
    int64_t last_first = problem->src.size[axis] - reach.source_length;
    bool fetches_wrapped = problem->border == IMDFT_BORDER_WRAP && last_first > 0;
    reach.source_first = fetches_wrapped ? wanted_first : min64(max64(wanted_first, 0), last_first);
    reach.lead = reach.source_first - wanted_first;
    return reach;
}
