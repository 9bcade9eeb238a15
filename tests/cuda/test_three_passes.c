/* The three passes join any height of tile with any width, but the list of algorithms names only one pair for each. */
#include "convolution/convolution_case.h"
#include "core/context.h"
#include "correlate/three_passes.h"
#include <stdio.h>

#define LENGTHS_OF(rows, cols, ...) {rows, cols},
static const struct { int rows, cols; } lengths[] = {FOR_EACH_LINE_LENGTH(LENGTHS_OF)};

enum { LENGTHS = COUNT_OF(lengths) };

/* The length of an image whose result fills `tiles` tiles exactly. In mode VALID they lie wholly inside it. */
static int filling(int tiles, int tile, int kernel, imdft_mode mode) {
    return tiles * (tile - kernel + 1) + (mode == IMDFT_MODE_VALID ? kernel - 1 : 0);
}

TEST_TABLE(every_height_with_every_width, ON_CUDA, 2 * LENGTHS * LENGTHS) {
    int rows = lengths[_i / 2 % LENGTHS].rows, cols = lengths[_i / 2 / LENGTHS].cols, down = 1 + _i / 2 % 2;
    struct convolution_case given = vary_convolution(plain_convolution(0, 0, 20 + _i, 90 - _i), _i / 2);
    given.options.mode = _i % 3 == 0 ? IMDFT_MODE_VALID : IMDFT_MODE_SAME;
    given.src =
        image_shape(filling(down, rows, given.kernel.rows, given.options.mode),
                    filling(3 - down, cols, given.kernel.cols, given.options.mode), _i % 2 ? IMDFT_F64 : IMDFT_F32);
    if (three_passes_shared_bytes(rows, given.src.type) > gpu_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin))
        SKIP("this GPU has too little shared memory");
    struct convolution convolution = convolution_prepare(given);
    static char name[40];
    snprintf(name, sizeof name, "three passes %dx%d", rows, cols);
    test_ctx()->forced_algorithm = name;
    REQUIRE_OK(convolution_run(test_ctx(), &convolution));
    ck_assert_str_eq(imdft_ctx_last_algorithm(test_ctx()), name);
    convolution_expect(&convolution, guarded_result(convolution.dst));
}
