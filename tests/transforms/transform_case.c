#include "transforms/transform_case.h"

#include <math.h>

static void describe(const struct transform_case *given) {
    static const char *const calls[] = {"dft", "idft", "idft_real"};
    const imdft_dft_options *options = &given->options;
    test_case("%s, %s %s, axes %d, layout %d, scale %d, size %dx%dx%d, nonzero_rows %d, overwrite %d, places %d %d",
              calls[given->call], shape_text(given->shape).text, imdft_type_name(given->shape.type), options->axes,
              options->layout, options->scale, options->planes, options->rows, options->cols, options->nonzero_rows,
              options->overwrite_src, given->src_place, given->dst_place);
}

static void poison_unread(struct values src, const imdft_dft_options *options) {
    if (type_is_integer(src.shape.type) ||
        !(options->planes || options->rows || options->cols || options->nonzero_rows))
        return;
    FOR_EACH_POSITION(at, src.shape)
        if ((options->planes && at.plane >= options->planes) || (options->rows && at.row >= options->rows) ||
            (options->cols && at.col >= options->cols) || (options->nonzero_rows && at.row >= options->nonzero_rows))
            *values_at(src, at) = NAN;
}

static void prepare_inverse_real(struct transform_data *data, uint64_t seed) {
    struct shape real = data->given.shape;
    imdft_dft_options *options = &data->given.options;
    unsigned axes = reference_axes(options->axes), halved_axis = reference_halved_axis(real, options->axes);
    struct values spectrum = options->layout == IMDFT_LAYOUT_CCS
                                 ? reference_transform(values_random(real, seed), axes, FORWARD)
                                 : values_random(with_type(real, complex_type_for(real.type)), seed);
    struct values packed = reference_pack(spectrum, options->axes, options->layout);
    data->src = values_as(packed, packed.shape.type);
    data->wanted = reference_inverse_real(reference_halve(spectrum, halved_axis), real, axes, halved_axis);
    reference_scale(data->wanted, real, axes, options->scale);
    if (options->layout == IMDFT_LAYOUT_HALF) {
        options->rows = real.rows;
        options->cols = real.cols;
    }
}

struct transform_data transform_prepare(struct transform_case given) {
    struct transform_data data = {.given = given};
    uint64_t seed = (uint64_t)given.shape.rows * 7919 + given.shape.cols;
    if (given.call == CALL_IDFT_REAL) {
        prepare_inverse_real(&data, seed);
    } else {
        data.src = values_random(given.shape, seed);
        data.wanted = reference_dft(data.src, &given.options, given.call == CALL_DFT ? FORWARD : INVERSE);
        poison_unread(data.src, &given.options);
    }
    describe(&data.given);
    return data;
}

imdft_status transform_call(imdft_ctx *ctx, const struct transform_case *given, const imdft_mat *src, imdft_mat *dst) {
    describe(given);
    if (given->call == CALL_IDFT_REAL)
        return imdft_idft_real(ctx, src, dst, &given->options);
    return (given->call == CALL_DFT ? imdft_dft : imdft_idft)(ctx, src, dst, &given->options);
}

void transform_expect(const struct transform_data *data, struct values got) {
    expect_relative_l2(got, data->wanted, accuracy_of(data->wanted.shape.type));
}

void check_transform(struct transform_case given) {
    int mark = test_mark();
    struct transform_data data = transform_prepare(given);
    imdft_mat *src = guarded_input(data.src, given.src_place),
              *dst = guarded_output(data.wanted.shape, given.dst_place);
    if (EXPECT_OK(transform_call(test_ctx(), &data.given, src, dst)))
        transform_expect(&data, guarded_result(dst));
    if (given.options.overwrite_src && given.call == CALL_IDFT_REAL)
        guarded_result(src);
    else
        expect_unchanged(src);
    test_unwind(mark);
}

void check_transform_kinds(struct transform_case given, enum layouts layouts) {
    for (int layout = 0; layout < (int)layouts; layout++) {
        given.options.layout = (imdft_layout)layout;
        given.call = CALL_DFT;
        check_transform(given);
        given.call = CALL_IDFT_REAL;
        check_transform(given);
    }
    given.call = (given.shape.rows + given.shape.cols) % 2 ? CALL_IDFT : CALL_DFT;
    given.shape.type = complex_type_for(given.shape.type);
    check_transform(given);
}
