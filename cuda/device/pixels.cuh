/* Every load and store of an image's samples: their types, the border and interleaved channels. */
#ifndef IMDFT_CUDA_DEVICE_PIXELS_CUH
#define IMDFT_CUDA_DEVICE_PIXELS_CUH

#include "core/border.h"
#include "core/rules/rules.h"
#include "correlate/tiling.h"
#include "device/launch.cuh"
#include <type_traits>

/* Conversion instructions run at an eighth of the speed of arithmetic. Next to this number floats are 1 apart,
 * so adding it rounds half to even and leaves the integer in the low bits. */
constexpr float INTEGER_SHIFT = 12582912.0F;

template <class Pixel>
constexpr int32_t LOWEST = std::is_signed_v<Pixel> ? int32_t(-(int64_t(1) << (8 * sizeof(Pixel) - 1))) : 0;
template <class Pixel>
constexpr int32_t HIGHEST = int32_t((int64_t(1) << 8 * sizeof(Pixel)) - 1 + LOWEST<Pixel>);

template <class T, class Pixel>
DEVICE T from_pixel(Pixel pixel) {
    if constexpr (std::is_same_v<T, float> && sizeof(Pixel) <= 2)
        return __int_as_float(__float_as_int(INTEGER_SHIFT) + pixel) - INTEGER_SHIFT;
    else
        return T(pixel);
}

template <class Pixel, class T>
DEVICE Pixel to_pixel(T value) {
    if constexpr (std::is_floating_point_v<Pixel>)
        return Pixel(value);
    else if constexpr (std::is_same_v<T, double>)
        return Pixel(round_into_f64(value, LOWEST<Pixel>, HIGHEST<Pixel>));
    else if constexpr (std::is_signed_v<Pixel>) /* the instruction saturates, and takes NaN to 0 */
        return Pixel(min(max(__float2int_rn(value), LOWEST<Pixel>), HIGHEST<Pixel>));
    else
        return Pixel(__float_as_int(fminf(fmaxf(value, 0), HIGHEST<Pixel>) + INTEGER_SHIFT));
}

/* Work in T never meets a wider type. */
template <class T, class Visitor>
DEVICE void with_pixel_type(imdft_type type, Visitor visit) {
    if (type == IMDFT_F32)
        visit(float{});
    else if (type == IMDFT_U8)
        visit(uint8_t{});
    else if (type == IMDFT_U16)
        visit(uint16_t{});
    else if (std::is_same_v<T, double> && type == IMDFT_F64)
        visit(T{});
    else if (type == IMDFT_S16)
        visit(int16_t{});
    else
        visit(int32_t{});
}

struct Sample {
    char *at;
    bool exists;
};

/* put(i, the sample at locate(i), or the border value). The loads are all in flight before the first is used. */
template <int COUNT, class T, class Locate, class Put>
DEVICE void load_samples(const correlation &problem, Locate locate, Put put) {
    with_pixel_type<T>(problem.src.type, [&](auto kind) {
        using Pixel = decltype(kind);
        T border_value = T(problem.border_value);
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            Sample sample = locate(i);
            Pixel pixel = std::is_same_v<Pixel, T> ? Pixel(border_value) : Pixel(0);
            if (sample.exists)
                pixel = *reinterpret_cast<const Pixel *>(sample.at);
            put(i, std::is_same_v<Pixel, T> || sample.exists ? from_pixel<T>(pixel) : border_value);
        }
    });
}

template <int COUNT, class Locate, class Get>
DEVICE void store_samples(const correlation &problem, Locate locate, Get get) {
    with_pixel_type<std::decay_t<decltype(get(0))>>(problem.dst.type, [&](auto kind) {
        using Pixel = decltype(kind);
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            Sample sample = locate(i);
            Pixel pixel = to_pixel<Pixel>(get(i));
            if (sample.exists)
                *reinterpret_cast<Pixel *>(sample.at) = pixel;
        }
    });
}

/* Kept out of line: only the edges need it, and they need it in many places. */
static __device__ __noinline__ int index_beyond_edge(int64_t index, int length, imdft_border border) {
    return int(border_index(index, length, border));
}

/* -1 stands for the border value. */
DEVICE int source_index(const correlation &problem, int axis, int64_t index) {
    if (uint64_t(index) < uint64_t(problem.src.size[axis]))
        return int(index);
    return problem.border == IMDFT_BORDER_CONSTANT
               ? -1
               : index_beyond_edge(index, int(problem.src.size[axis]), problem.border);
}

DEVICE char *signal_of(const grid &image, const place &origin) {
    return image.data + origin.at[AXIS_PLANE] * image.stride[AXIS_PLANE] +
           origin.at[AXIS_CHANNEL] * image.stride[AXIS_CHANNEL];
}

/* A thread's samples lie `row_step` rows apart in COLS columns that are `col_step` apart. */
struct Lattice {
    place origin; /* in dst; the source's lies `top` and `left` before it */
    int row_step, col_step;
};

/* put(row, col, sample) for the first `rows` rows, of at most a warp's size. The whole warp calls it, for the same
 * rows. */
template <int ROWS, int COLS, class T, class Put>
DEVICE void load_lattice(const correlation &problem, const Lattice &lattice, int rows, Put put) {
    const grid &src = problem.src;
    int lane = threadIdx.x % WARP;
    int64_t first_row = lattice.origin.at[AXIS_ROW] - problem.top;
    int cols[COLS];
    char *columns[COLS];
    bool is_inside = first_row >= 0 && first_row + (rows - 1) * lattice.row_step < src.size[AXIS_ROW];
#pragma unroll
    for (int c = 0; c < COLS; c++) {
        cols[c] = source_index(problem, AXIS_COL, lattice.origin.at[AXIS_COL] - problem.left + c * lattice.col_step);
        columns[c] = signal_of(src, lattice.origin) + cols[c] * src.stride[AXIS_COL];
        is_inside &= cols[c] >= 0;
    }
    auto put_sample = [&](int i, T value) { put(i / COLS, i % COLS, value); };
    if (__all_sync(WHOLE_WARP, is_inside)) {
        int64_t stride = src.stride[AXIS_ROW] * lattice.row_step;
#pragma unroll
        for (int c = 0; c < COLS; c++)
            columns[c] += first_row * src.stride[AXIS_ROW];
        auto locate = [&](int i) {
            char *at = columns[i % COLS];
            columns[i % COLS] += stride;
            return Sample{at, i / COLS < rows};
        };
        load_samples<ROWS * COLS, T>(problem, locate, put_sample);
        return;
    }
    /* Each lane looks up one row for all. */
    int lane_row = lane < rows ? source_index(problem, AXIS_ROW, first_row + lane * lattice.row_step) : -1;
    int row = 0;
    auto locate = [&](int i) {
        if (i % COLS == 0)
            row = __shfl_sync(WHOLE_WARP, lane_row, i / COLS);
        return Sample{columns[i % COLS] + unsigned(row) * src.stride[AXIS_ROW], (row | cols[i % COLS]) >= 0};
    };
    load_samples<ROWS * COLS, T>(problem, locate, put_sample);
}

/* Stores get(row, col) where it lies within `height` rows and `width` columns of the lattice's origin. */
template <int ROWS, int COLS, class Get>
DEVICE void store_lattice(const correlation &problem, const Lattice &lattice, int height, int width, Get get) {
    const grid &dst = problem.dst;
    int64_t stride = dst.stride[AXIS_ROW] * lattice.row_step;
    char *columns[COLS];
    int heights[COLS];
#pragma unroll
    for (int c = 0; c < COLS; c++) {
        columns[c] = grid_at(&dst, lattice.origin) + c * lattice.col_step * dst.stride[AXIS_COL];
        heights[c] = c * lattice.col_step < width ? height : 0;
    }
    auto locate = [&](int i) {
        char *at = columns[i % COLS];
        columns[i % COLS] += stride;
        return Sample{at, i / COLS * lattice.row_step < heights[i % COLS]};
    };
    store_samples<ROWS * COLS>(problem, locate, [&](int i) { return get(i / COLS, i % COLS); });
}

/* Asks L2 for the source's cache line under this place in dst. It is harmless before await_earlier_kernels. */
DEVICE void prefetch_source(const correlation &problem, place where) {
    const grid &src = problem.src;
    where = place_moved(where, -int(problem.top), -int(problem.left));
    if (uint64_t(where.at[AXIS_ROW]) < uint64_t(src.size[AXIS_ROW]) &&
        uint64_t(where.at[AXIS_COL]) < uint64_t(src.size[AXIS_COL]))
        asm volatile("prefetch.global.L2 [%0];" ::"l"(grid_at(&src, where)));
}

/* put(i, the sample of origin's row that lies offset(i) columns on). From `width` on, none is needed. */
template <int COUNT, class T, class Offset, class Put>
DEVICE void load_row(const correlation &problem, const place &origin, int width, Offset offset, Put put) {
    const grid &src = problem.src;
    int row = source_index(problem, AXIS_ROW, origin.at[AXIS_ROW] - problem.top);
    int64_t first = origin.at[AXIS_COL] - problem.left;
    width = row < 0 ? 0 : width;
    int inside_from = int(min64(max64(-first, 0), width));
    unsigned inside_count = unsigned(max64(min64(src.size[AXIS_COL] - first, width) - inside_from, 0));
    int cols[COUNT];
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        cols[i] = unsigned(offset(i) - inside_from) < inside_count ? int(unsigned(first) + offset(i)) : -1;
    if (problem.border != IMDFT_BORDER_CONSTANT && inside_count < width) {
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            if (cols[i] < 0 && offset(i) < width)
                cols[i] = index_beyond_edge(first + offset(i), int(src.size[AXIS_COL]), problem.border);
    }
    char *line = signal_of(src, origin) + row * src.stride[AXIS_ROW];
    int stride = int(src.stride[AXIS_COL]);
    load_samples<COUNT, T>(
        problem,
        [&](int i) {
            return Sample{line + int64_t(cols[i]) * stride, cols[i] >= 0};
        },
        put);
}

template <int COUNT, class Offset, class Get>
DEVICE void store_row(const correlation &problem, const place &origin, int width, Offset offset, Get get) {
    char *line = grid_at(&problem.dst, origin);
    int stride = int(problem.dst.stride[AXIS_COL]);
    store_samples<COUNT>(
        problem,
        [&](int i) {
            return Sample{line + int64_t(offset(i)) * stride, offset(i) < width};
        },
        get);
}

#endif
