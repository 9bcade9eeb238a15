/* How lines of each length are cut. */
#include "correlate/three_passes.cuh"
#include "correlate/three_passes.h"

namespace {

template <int FIRST, int MIDDLE, int LAST, int THREADS>
struct Radices {
    template <class T, int LANES>
    using Of = Line<T, FIRST, MIDDLE, LAST, THREADS, LANES>;
};

/* The counts of resident blocks set the registers that a thread may have. In F64 it needs twice as many, and a
 * strip has half the threads. */
template <class T, class Along, class Down, int RESIDENT_STRIPS>
struct Cut {
    using Row = typename Along::template Of<T, 1>;
    using Column = typename Down::template Of<T, STRIP<T>>;
    static constexpr int ROWS_A_BLOCK = (128 + Row::TEAM - 1) / Row::TEAM;
    static constexpr int ROW_BLOCKS = 3072 / sizeof(T) / (Row::TEAM * ROWS_A_BLOCK), COLUMN_BLOCKS = RESIDENT_STRIPS;
};

template <class T, class Visitor>
void with_cut(int length, Visitor visit) {
    auto visit_if_chosen = [&](auto cut) {
        if (length == decltype(cut)::Row::LENGTH)
            visit(cut);
    };
    visit_if_chosen(Cut<T, Radices<16, 1, 16, 16>, Radices<16, 1, 16, 16>, 5>{});
    visit_if_chosen(Cut<T, Radices<8, 8, 8, 64>, Radices<8, 8, 8, 64>, 2>{});
    visit_if_chosen(Cut<T, Radices<8, 8, 12, 96>, Radices<32, 1, 24, 32>, 2>{});
    visit_if_chosen(Cut<T, Radices<16, 8, 8, 64>, Radices<8, 8, 16, 64>, 2>{});
    visit_if_chosen(Cut<T, Radices<16, 8, 10, 80>, Radices<16, 8, 10, 80>, 1>{});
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
