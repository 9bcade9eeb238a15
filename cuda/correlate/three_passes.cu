/* How lines of each length are cut. */
#include "correlate/three_passes.cuh"
#include "correlate/three_passes.h"

namespace {

/* A multiprocessor holds about 1024 threads in F32, and half that in F64. */
template <class T, int A, int B, int C, int TEAM>
struct Cut {
    using Row = Line<T, A, B, C, TEAM>;
    using Column = Line<T, A, B, C, TEAM, STRIP<T>>;
    static constexpr int RESIDENT = 4096 / sizeof(T), ROWS_A_BLOCK = (128 + TEAM - 1) / TEAM;
    static constexpr int ROW_BLOCKS = RESIDENT * 3 / 4 / (TEAM * ROWS_A_BLOCK);
    static constexpr int COLUMN_BLOCKS = Row::larger(RESIDENT / (TEAM * Column::LANES), 1);
};

template <class T, class Visitor>
void with_cut(int length, Visitor visit) {
    auto visit_if_chosen = [&](auto cut) {
        if (length == decltype(cut)::Row::LENGTH)
            visit(cut);
    };
    visit_if_chosen(Cut<T, 16, 1, 16, 16>{});
    visit_if_chosen(Cut<T, 8, 8, 8, 64>{});
    visit_if_chosen(Cut<T, 8, 8, 12, 96>{});
    visit_if_chosen(Cut<T, 16, 8, 8, 64>{});
    visit_if_chosen(Cut<T, 16, 8, 10, 80>{});
}

template <class T>
int shared_bytes(int rows) {
    int bytes = 0;
    with_cut<T>(rows, [&](auto cut) { bytes = decltype(cut)::Column::SHARED_POINTS * sizeof(Complex<T>); });
    return bytes;
}

template <class T>
cudaError_t run_passes(const queue *on, const tile_batch *batch) {
    cudaError_t error = cudaErrorInvalidValue;
    auto run_rows = [&](int sign) {
        with_cut<T>(batch->tiling.cols / 2, [&](auto cut) {
            using Chosen = decltype(cut);
            error = launch_rows<typename Chosen::Row, Chosen::ROWS_A_BLOCK, Chosen::ROW_BLOCKS>(on, batch, sign);
        });
    };
    run_rows(FORWARD);
    if (error == cudaSuccess)
        with_cut<T>(batch->tiling.rows, [&](auto cut) {
            using Chosen = decltype(cut);
            error = launch_columns<typename Chosen::Column, Chosen::COLUMN_BLOCKS>(on, batch);
        });
    if (error == cudaSuccess && !batch->makes_spectra)
        run_rows(INVERSE);
    return error;
}

} // namespace

int three_passes_shared_bytes(int rows, imdft_type precision) {
    return precision == IMDFT_F64 ? shared_bytes<double>(rows) : shared_bytes<float>(rows);
}

cudaError_t launch_three_passes(const queue *on, const tile_batch *batch) {
    return batch->problem.precision == IMDFT_F64 ? run_passes<double>(on, batch) : run_passes<float>(on, batch);
}
