/* imdft_register. Large images are halved until the search is cheap, and the shift is refined at each size. */
#include "core/store.h"
#include "ops/spectral/shift.h"
#include <imdft/convolve.h>
#include <imdft/match.h>

enum { LONGEST_SEARCHED = 512, BLUR_SIZE = 5 };

/* A binomial kernel of sigma 1: after it, images can be halved and interpolated. */
static imdft_status make_blur(struct call *call, imdft_mat *kernel) {
    static const double taps[BLUR_SIZE] = {1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};
    TRY(call_temporary(call, (struct shape){1, BLUR_SIZE, BLUR_SIZE, 1, IMDFT_F64}, kernel));
    imdft_mat column;
    TRY(call_temporary(call, (struct shape){1, BLUR_SIZE, 1, 1, IMDFT_F64}, &column));
    for (int i = 0; i < BLUR_SIZE; i++)
        TRY(elements_fill(call->ctx, grid_slice(grid_of_mat(&column), AXIS_ROW, i, 1), taps[i]));
    imdft_mat row = mat_over(column.data, (struct shape){1, 1, BLUR_SIZE, 1, IMDFT_F64}, column.device);
    return multiply_into(call->ctx, &column, &row, kernel);
}

/* `blurred` is a new temporary: the mean of the channels of `pixels`, less its own mean, blurred. */
static imdft_status prepare(struct call *call, struct grid pixels, const imdft_mat *blur, imdft_mat *blurred) {
    struct shape shape = {(int)pixels.size[AXIS_PLANE], (int)pixels.size[AXIS_ROW], (int)pixels.size[AXIS_COL], 1,
                          IMDFT_F64};
    TRY(call_temporary(call, shape, blurred));
    int mark = scratch_mark(call->ctx);
    imdft_mat grey;
    TRY(call_temporary(call, shape, &grey));
    TRY(run_rule(call->ctx,
                 (struct element_job){.rule = RULE_channel_mean, .dst = grid_of_mat(&grey), .in = {pixels}}));
    TRY(remove_mean(call, &grey, &grey));
    /* Direct sums leave a flat image exactly flat. */
    imdft_convolve_options options = {.border = IMDFT_BORDER_REPLICATE, .method = IMDFT_METHOD_DIRECT};
    TRY(imdft_convolve(call->ctx, &grey, blur, blurred, &options));
    scratch_unwind(call->ctx, mark);
    return IMDFT_OK;
}

static int reduction_of(int length) {
    return length > LONGEST_SEARCHED ? 2 : 1;
}

/* Every other pixel, along each axis that is too long to search. */
static struct grid thin_out(const imdft_mat *image) {
    struct grid grid = grid_of_mat(image);
    for (int axis = AXIS_ROW; axis <= AXIS_COL; axis++) {
        int reduction = reduction_of((int)grid.size[axis]);
        grid.size[axis] = ceil_div(grid.size[axis], reduction);
        grid.stride[axis] *= reduction;
    }
    return grid;
}

static imdft_status find_shift(struct call *call, struct grid a_pixels, struct grid b_pixels, const imdft_mat *blur,
                               const imdft_mat *shift) {
    imdft_mat a, b;
    TRY(prepare(call, a_pixels, blur, &a));
    TRY(prepare(call, b_pixels, blur, &b));
    int mark = scratch_mark(call->ctx);
    if (a.rows <= LONGEST_SEARCHED && a.cols <= LONGEST_SEARCHED) {
        TRY(search_shift(call, &a, &b, shift));
    } else {
        imdft_mat coarse;
        TRY(call_temporary(call, shape_of(shift), &coarse));
        TRY(find_shift(call, thin_out(&a), thin_out(&b), blur, &coarse));
        struct element_job job = {.rule = RULE_start_shift,
                                  .dst = grid_of_mat(shift),
                                  .in = {grid_of_mat(&coarse)},
                                  .with.start = {reduction_of(a.rows), reduction_of(a.cols)}};
        TRY(run_rule(call->ctx, job));
    }
    scratch_unwind(call->ctx, mark);
    return refine_shift(call, &a, &b, shift);
}

static imdft_status register_images(struct call *call, const imdft_mat *a_given, const imdft_mat *b_given,
                                    imdft_mat *dst, const imdft_register_options *options) {
    imdft_mat a_checked, b_checked, a, b, result, blur, shift;
    TRY(check_real_source(call, "a", a_given, &a_checked));
    TRY(check_real_source(call, "b", b_given, &b_checked));
    if (options)
        TRY(check_reserved(options->reserved, COUNT_OF(options->reserved)));
    int planes = paired_count(a_checked.planes, b_checked.planes);
    if (a_checked.rows != b_checked.rows || a_checked.cols != b_checked.cols || planes == 0)
        return fail(IMDFT_ERROR_ARGUMENT, "a is %s but b is %s; %s", shape_text(shape_of(&a_checked)).text,
                    shape_text(shape_of(&b_checked)).text,
                    planes ? "crop them to one size, or match the smaller as a template"
                           : "their planes must agree or be 1");
    TRY(call_source(call, &a_checked, &a));
    TRY(call_source(call, &b_checked, &b));
    TRY(call_result(call, dst, (struct shape){planes, 1, SHIFT_SETTLED, 1, IMDFT_F64}, RESULT_APART, &result));

    TRY(call_temporary(call, shape_resized(&result, 1, SHIFT_FIELDS, IMDFT_F64), &shift));
    TRY(make_blur(call, &blur));
    TRY(find_shift(call, grid_of_mat(&a), grid_of_mat(&b), &blur, &shift));
    context_name_algorithm(call->ctx, "gradient search and least squares");
    imdft_mat public_fields = mat_rectangle(shift, 0, 0, 1, result.cols);
    return convert_into(call->ctx, &public_fields, &result);
}

imdft_status imdft_register(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *shift,
                            const imdft_register_options *options) {
    struct call call;
    TRY(call_begin(&call, ctx, "register"));
    return call_end(&call, register_images(&call, a, b, shift, options));
}
