#include "core/problems.h"

struct correlation correlation_of_planes(const struct correlation *whole, int64_t first, int64_t count) {
    struct correlation part = *whole;
    part.src = grid_slice(whole->src, AXIS_PLANE, first, count);
    part.dst = grid_slice(whole->dst, AXIS_PLANE, first, count);
    if (whole->kernel.size[AXIS_PLANE] > count) {
        part.kernel = grid_slice(whole->kernel, AXIS_PLANE, first, count);
        part.kernel_id = 0;
    }
    return part;
}
