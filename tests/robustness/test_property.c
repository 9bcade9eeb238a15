/* Seeded sequences of random calls on one context. IMDFT_TEST_SEED picks other sequences. */
#include "convolution/convolution_case.h"
#include "core/context.h"
#include "robustness/operations.h"
#include "transforms/transform_case.h"
#include <stdlib.h>

static int random_length(struct random *random, int most) {
    return random_int(random, 1, random_one_in(random, 4) ? 3 : most);
}

static struct shape random_shape(struct random *random, int most, imdft_type last_type) {
    struct shape shape = {.type = random_one_in(random, 2) ? IMDFT_F32
                                                           : (imdft_type)random_int(random, IMDFT_U8, last_type)};
    shape.planes = random_one_in(random, 4) ? random_int(random, 2, 4) : 1;
    shape.rows = random_length(random, most);
    shape.cols = random_length(random, most);
    shape.channels = random_one_in(random, 3) ? random_int(random, 2, 5) : 1;
    return shape;
}

static int random_place(struct random *random) {
    int place = random_int(random, 0, PLACE_COUNT - 1);
    return random_one_in(random, 6) ? place | ON_HOST : place;
}

/* Moves src and dst to one block, at most a few hundred bytes apart. */
static void overlap(struct random *random, struct values input, imdft_mat *src, imdft_mat *dst) {
    enum { UNIT = 16, REACH = 20 };
    size_t bytes = (size_t)max64((int64_t)(src->plane_step * src->planes), (int64_t)(dst->plane_step * dst->planes));
    imdft_mat *memory =
        guarded_output(image_shape(1, (int)bytes + 2 * REACH * UNIT, IMDFT_U8), random_one_in(random, 6) ? ON_HOST : 0);
    src->data = (char *)memory->data + REACH * UNIT;
    dst->data = (char *)src->data + (random_one_in(random, 3) ? 0 : random_int(random, -REACH, REACH) * UNIT);
    src->device = dst->device = memory->device;
    mat_store(src, input);
}

static imdft_convolve_options random_convolve_options(struct random *random, struct shape src, struct shape kernel) {
    imdft_convolve_options options = {.correlate = random_one_in(random, 2)};
    options.border = (imdft_border)random_int(random, 0, IMDFT_BORDER_WRAP);
    options.border_value = random_int(random, -2, 2) / 2.0;
    options.method = (imdft_method)random_int(random, 0, IMDFT_METHOD_FFT);
    options.type = random_one_in(random, 2) ? 0 : (imdft_type)random_int(random, IMDFT_U8, IMDFT_F64);
    options.mode = (imdft_mode)random_int(random, 0, IMDFT_MODE_FULL);
    if (options.mode == IMDFT_MODE_VALID && (kernel.rows > src.rows || kernel.cols > src.cols))
        options.mode = IMDFT_MODE_SAME;
    if (options.mode == IMDFT_MODE_SAME && random_one_in(random, 2)) {
        options.origin_row = random_int(random, -(kernel.rows / 2), (kernel.rows - 1) / 2);
        options.origin_col = random_int(random, -(kernel.cols / 2), (kernel.cols - 1) / 2);
    }
    return options;
}

static int algorithm_count(const imdft_ctx *ctx) {
    int count = 0;
    while (ctx->backend->correlation_algorithm(count))
        count++;
    return count;
}

static void try_convolution(struct random *random) {
    bool is_large = random_one_in(random, 16);
    struct convolution_case given = {.src = random_shape(random, is_large ? 300 : 48, IMDFT_F64)};
    given.kernel = random_shape(random, is_large ? 70 : 12, IMDFT_F64);
    given.kernel.planes = given.kernel.planes > 1 && given.src.planes > 1 ? given.src.planes : given.kernel.planes;
    given.kernel.channels = given.kernel.channels > 1 ? given.src.channels : 1;
    given.options = random_convolve_options(random, given.src, given.kernel);
    given.src_place = random_place(random);
    given.kernel_place = random_place(random);
    given.dst_place = random_place(random);
    given.through_convolver = random_one_in(random, 3);
    struct convolution convolution = convolution_prepare(given);
    algorithm_select(test_ctx(), given.options.method ? 0 : random_int(random, 0, algorithm_count(test_ctx())));
    if (random_one_in(random, 5)) {
        imdft_mat src = *convolution.src, dst = *convolution.dst;
        overlap(random, convolution.src_values, &src, &dst);
        if (algorithm_accepted(imdft_convolve(test_ctx(), &src, convolution.kernel, &dst, &given.options)))
            convolution_expect(&convolution, mat_values(&dst));
    } else if (algorithm_accepted(convolution_run(test_ctx(), &convolution))) {
        convolution_expect(&convolution, guarded_result(convolution.dst));
        expect_unchanged(convolution.src);
    }
    algorithm_select(test_ctx(), 0);
}

static void resize_at_random(struct random *random, struct transform_case *given) {
    unsigned axes = reference_axes(given->options.axes);
    given->options.planes = axes & ALONG_PLANES ? random_int(random, 0, 5) : 0;
    given->options.rows = axes & ALONG_ROWS ? random_int(random, 0, 20) : 0;
    given->options.cols = axes & ALONG_COLS ? random_int(random, 0, 20) : 0;
    given->options.nonzero_rows = given->call == CALL_DFT && random_one_in(random, 2) ? random_int(random, 1, 20) : 0;
}

static void try_transform(struct random *random) {
    struct transform_case given = {.call = (enum transform_call)random_int(random, CALL_DFT, CALL_IDFT_REAL)};
    given.shape = random_shape(random, random_one_in(random, 16) ? by_backend(200, 64) : 20, IMDFT_CF64);
    given.options.axes = (imdft_axes)random_int(random, 0, IMDFT_AXES_3D);
    given.options.layout = (imdft_layout)random_int(random, 0, (int)layouts_for(given.options.axes) - 1);
    given.options.scale = (imdft_scale)random_int(random, 0, IMDFT_SCALE_SQRT_N);
    given.src_place = random_place(random);
    given.dst_place = random_place(random);
    if (given.call == CALL_IDFT_REAL) {
        given.shape.type = real_type_for(given.shape.type);
        given.options.overwrite_src = random_one_in(random, 3);
    } else if (random_one_in(random, 3)) {
        resize_at_random(random, &given);
    }
    if (!random_one_in(random, 4)) {
        check_transform(given);
        return;
    }
    struct transform_data data = transform_prepare(given);
    imdft_mat src = *guarded_output(data.src.shape, given.src_place),
              dst = *guarded_output(data.wanted.shape, given.dst_place);
    overlap(random, data.src, &src, &dst);
    if (EXPECT_OK(transform_call(test_ctx(), &data.given, &src, &dst)))
        transform_expect(&data, mat_values(&dst));
}

static void try_another_operation(struct random *random) {
    const struct operation *operation = &operations[random_int(random, 0, OPERATION_COUNT - 1)];
    struct shape size = random_shape(random, 16, IMDFT_F64);
    size.rows += 3;
    size.cols += 3;
    if (operation->traits & (ALLOCATES | APPROXIMATE))
        return;
    struct operands operands = operands_prepare(operation, size, random_place(random));
    imdft_mat *dst = operands_dst(&operands, random_place(random));
    if (EXPECT_OK(operands_run(test_ctx(), &operands, dst)))
        operands_expect(&operands, guarded_result(dst));
}

static void disturb_the_context(struct random *random, void *const streams[2]) {
    switch (random_int(random, 0, 3)) {
    case 0: EXPECT_OK(imdft_ctx_trim(test_ctx())); break;
    case 1: EXPECT_OK(imdft_ctx_set_threads(test_ctx(), random_int(random, 0, 3))); break;
    case 2: EXPECT_OK(imdft_ctx_set_stream(test_ctx(), streams[random_int(random, 0, 1)])); break;
    default: EXPECT_OK(imdft_ctx_set_memory_limit(test_ctx(), (size_t)random_int(random, 0, 1) << 27));
    }
}

/* Each case is a convolution or a transform; other calls come between them. */
static void run_sequence(int number, int cases) {
    const char *chosen = getenv("IMDFT_TEST_SEED");
    struct random random = {(chosen ? strtoull(chosen, NULL, 10) << 16 : 0) + (uint64_t)number};
    void *streams[] = {NULL, device_new_stream()};
    for (int i = 0; i < cases; i++) {
        int mark = test_mark();
        (random_one_in(&random, 2) ? try_transform : try_convolution)(&random);
        if (random_one_in(&random, 4))
            try_another_operation(&random);
        if (random_one_in(&random, 20))
            disturb_the_context(&random, streams);
        test_unwind(mark);
    }
    EXPECT_OK(imdft_ctx_set_stream(test_ctx(), NULL));
}

TEST_TABLE(random_calls, ON_EVERY_BACKEND, 16) {
    run_sequence(_i, by_backend(125, 25));
}

TEST_TABLE(twenty_thousand_random_calls, ON_EVERY_BACKEND | LONG, 80) {
    run_sequence(100 + _i, 250);
}
