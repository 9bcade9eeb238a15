/* The transform of a line of A B C points by a team of threads: two or three Stockham stages in registers (B may
 * be 1), with an exchange through shared memory between them. Input and output are in natural order. */
#ifndef IMDFT_CUDA_DEVICE_LINE_DFT_CUH
#define IMDFT_CUDA_DEVICE_LINE_DFT_CUH

#include "device/register_dft.cuh"

/* Which points a thread holds during a stage: whole butterflies, in as many rounds as it takes. */
template <int LENGTH, int TEAM, int STAGE_RADIX>
struct Stage {
    static constexpr int RADIX = STAGE_RADIX, BUTTERFLIES = LENGTH / RADIX;
    static constexpr int ROUNDS = (BUTTERFLIES + TEAM - 1) / TEAM, HELD = ROUNDS * RADIX;

    static DEVICE int butterfly(int thread, int i) {
        return thread + i / RADIX * TEAM;
    }
    static DEVICE bool holds(int thread, int i) {
        return (i / RADIX + 1) * TEAM <= BUTTERFLIES || butterfly(thread, i) < BUTTERFLIES;
    }
    static DEVICE int point(int thread, int i) {
        return butterfly(thread, i) + i % RADIX * BUTTERFLIES;
    }
};

/* LANES lines may be interleaved in shared memory, so that neighbouring threads work on neighbouring columns.
 * Every thread of the block must call `transform`. */
template <class T, int A, int B, int C, int TEAM_THREADS, int LINE_LANES = 1>
struct Line {
    using Real = T;
    static constexpr int LENGTH = A * B * C, TEAM = TEAM_THREADS, LANES = LINE_LANES;
    using Input = Stage<LENGTH, TEAM, A>;
    using Middle = Stage<LENGTH, TEAM, B>;
    using Output = Stage<LENGTH, TEAM, C>;
    /* Its input is this one's output, so an inverse can follow without an exchange. */
    using Reversed = Line<T, C, B, A, TEAM, LANES>;

    static constexpr __host__ __device__ int larger(int a, int b) {
        return a > b ? a : b;
    }
    /* A stage writes runs of `done` points, `done * radix` apart; a gap of one run keeps them in different banks. */
    static constexpr __host__ __device__ int gap(int done, int radix) {
        return radix % 2 == 0 && done * LANES * sizeof(Complex<T>) % 128 != 0 ? done : 0;
    }
    static constexpr __host__ __device__ int padded_length(int done, int radix) {
        return LENGTH + LENGTH / (done * radix) * gap(done, radix);
    }

    static constexpr int HELD = larger(larger(Input::HELD, Output::HELD), B > 1 ? Middle::HELD : 0);
    static constexpr int SHARED_POINTS = LANES * larger(larger(padded_length(1, A), padded_length(A, B)),
                                                        larger(padded_length(1, C), padded_length(C, B)));

    /* DONE is the length of the transforms that earlier stages have finished. */
    template <class This, int DONE, int SIGN>
    static DEVICE void butterflies(Complex<T> *v, int thread) {
#pragma unroll
        for (int first = 0; first < This::HELD; first += This::RADIX) {
            if (!This::holds(thread, first))
                continue;
            if constexpr (DONE > 1) {
                const auto &roots = ROOTS<T, DONE * This::RADIX, DONE, This::RADIX - 1>;
                int k = unsigned(This::butterfly(thread, first)) % DONE;
#pragma unroll
                for (int r = 1; r < This::RADIX; r++)
                    v[first + r] = v[first + r] * directed<SIGN>(roots.at[r - 1][k]);
            }
            register_dft<This::RADIX, SIGN>(v + first);
        }
    }

    template <class From, class To, int DONE>
    static DEVICE void exchange(Complex<T> *v, Complex<T> *shared, int thread) {
        constexpr int RUN = DONE * From::RADIX, GAP = gap(DONE, From::RADIX);
#pragma unroll
        for (int i = 0; i < From::HELD; i++) {
            unsigned j = From::butterfly(thread, i);
            if (From::holds(thread, i))
                shared[int(j / DONE * (RUN + GAP) + j % DONE) * LANES + i % From::RADIX * DONE * LANES] = v[i];
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < To::HELD; i++) {
            unsigned j = To::butterfly(thread, i);
            if (To::holds(thread, i))
                v[i] = shared[int(j + j / RUN * GAP) * LANES +
                              i % To::RADIX * (To::BUTTERFLIES / RUN * (RUN + GAP)) * LANES];
        }
    }

    /* From v as Input places it to v as Output does. `shared` starts at this line's lane, and others may still be
     * reading it on return. */
    template <int SIGN>
    static DEVICE void transform(Complex<T> *v, Complex<T> *shared, int thread) {
        butterflies<Input, 1, SIGN>(v, thread);
        if constexpr (B > 1) {
            exchange<Input, Middle, 1>(v, shared, thread);
            butterflies<Middle, A, SIGN>(v, thread);
            __syncthreads();
            exchange<Middle, Output, A>(v, shared, thread);
        } else {
            exchange<Input, Output, 1>(v, shared, thread);
        }
        butterflies<Output, A * B, SIGN>(v, thread);
    }
};

#endif
