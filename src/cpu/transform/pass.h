/* A pass transforms every line along one axis. */
#ifndef IMDFT_CPU_TRANSFORM_PASS_H
#define IMDFT_CPU_TRANSFORM_PASS_H

#include "cpu/transform/root_table.h"

/* On the other axes src and dst have the same sizes. A line of src may be short, and the rest of it is then zero.
 * A line of dst shares no memory with any line of src but its own. */
struct pass {
    imdft_plan_kind kind;
    int axis;
    int64_t length;
    struct grid src, dst;
    double scale;
    /* If set, sample j of line i is multiplied by root i * j before a forward transform, and by its conjugate after
     * an inverse one. */
    const struct root_table *twist;
    /* If set, the lines of a C2R pass in strips lack their last bins, which are here. */
    const struct grid *last_bins;
};

static inline bool is_forward(imdft_plan_kind kind) {
    return kind == IMDFT_C2C_FORWARD || kind == IMDFT_R2C;
}

static inline bool is_real(imdft_plan_kind kind) {
    return kind == IMDFT_R2C || kind == IMDFT_C2R;
}

static inline int64_t count_lines(const struct pass *pass) {
    return grid_count(&pass->dst) / pass->dst.size[pass->axis];
}

/* Each line takes a lane of a strip. */
imdft_status run_pass_in_strips(imdft_ctx *ctx, const struct pass *pass);

/* Each line is folded into a matrix, which fills the lanes and the threads by itself. */
imdft_status run_pass_folded(imdft_ctx *ctx, const struct pass *pass);

#endif
