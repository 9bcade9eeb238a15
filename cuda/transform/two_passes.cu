/* The sizes that have kernels, and how their lines are cut. */
#include "transform/two_passes.cuh"
#include "transform/two_passes.h"

namespace {

template <class RowLine, int ROWS_A_BLOCK, int ROW_BLOCKS, class ColumnLine, int COLUMN_BLOCKS>
struct Size {
    static_assert(ColumnLine::LENGTH % ROWS_A_BLOCK == 0);
    static constexpr int ROWS = ColumnLine::LENGTH, COLS = 2 * RowLine::LENGTH;
    static constexpr int SHARED_BYTES = ColumnLine::SHARED_POINTS * sizeof(Point);

    static cudaError_t run(const queue *on, const transform &problem, const grid &between) {
        auto rows = launch_real_rows<RowLine, ROWS_A_BLOCK, ROW_BLOCKS>;
        auto columns = launch_complex_columns<ColumnLine, COLUMN_BLOCKS>;
        float scale = float(problem.scale);
        bool is_forward = problem.kind == IMDFT_R2C;
        cudaError_t error =
            is_forward ? rows(on, problem.src, between, scale, FORWARD) : columns(on, problem.src, between, INVERSE);
        if (error != cudaSuccess)
            return error;
        return is_forward ? columns(on, between, problem.dst, FORWARD) : rows(on, between, problem.dst, scale, INVERSE);
    }
};

using Video720 = Size<Line<float, 8, 8, 10, 80>, 2, 6, Line<float, 24, 1, 30, 30, 8>, 2>;
using Video1080 = Size<Line<float, 8, 10, 12, 120>, 1, 9, Line<float, 9, 10, 12, 120, 8>, 1>;
using Video2160 = Size<Line<float, 15, 8, 16, 128>, 1, 8, Line<float, 15, 12, 12, 90, 8>, 1>;

template <class Visitor>
void with_size(int64_t rows, int64_t cols, Visitor visit) {
    auto visit_if_chosen = [&](auto size) {
        if (rows == size.ROWS && cols == size.COLS)
            visit(size);
    };
    visit_if_chosen(Video720{});
    visit_if_chosen(Video1080{});
    visit_if_chosen(Video2160{});
}

} // namespace

int two_passes_shared_bytes(int64_t rows, int64_t cols) {
    int bytes = 0;
    with_size(rows, cols, [&](auto size) { bytes = size.SHARED_BYTES; });
    return bytes;
}

cudaError_t launch_two_passes(const queue *on, const transform *problem, const grid *between) {
    cudaError_t error = cudaErrorInvalidValue;
    with_size(problem->size[AXIS_ROW], problem->size[AXIS_COL],
              [&](auto size) { error = size.run(on, *problem, *between); });
    return error;
}
