#include "ops/spectrum_form.h"

#include "core/elements.h"
#include "core/error.h"
#include "core/problems.h"
#include "ops/checks.h"

static const char *const AXIS_NAMES[] = {"planes", "rows", "cols"};

imdft_status check_layout(imdft_layout layout, imdft_axes axes) {
    TRY(check_choice("axes", (int)axes, IMDFT_AXES_3D));
    TRY(check_choice("layout", (int)layout, IMDFT_LAYOUT_CCS));
    if (layout == IMDFT_LAYOUT_CCS && axes == IMDFT_AXES_3D)
        return fail(IMDFT_ERROR_ARGUMENT, "the CCS layout has no 3D form");
    return IMDFT_OK;
}

imdft_status check_dft_options(const imdft_dft_options *options, imdft_dft_options *checked) {
    *checked = options ? *options : (imdft_dft_options){0};
    TRY(check_choice("axes", (int)checked->axes, IMDFT_AXES_3D));
    TRY(check_choice("layout", (int)checked->layout, IMDFT_LAYOUT_CCS));
    TRY(check_choice("scale", (int)checked->scale, IMDFT_SCALE_SQRT_N));
    if (checked->rows < 0 || checked->cols < 0 || checked->planes < 0 || checked->nonzero_rows < 0)
        return fail(IMDFT_ERROR_ARGUMENT,
                    "rows, cols, planes and nonzero_rows are %d, %d, %d and %d, but none may be negative",
                    checked->rows, checked->cols, checked->planes, checked->nonzero_rows);
    return check_reserved(checked->reserved, COUNT_OF(checked->reserved));
}

imdft_status check_no_nonzero_rows(const imdft_dft_options *options) {
    if (options->nonzero_rows != 0)
        return fail(IMDFT_ERROR_ARGUMENT, "nonzero_rows is %d, but only a forward transform takes it",
                    options->nonzero_rows);
    return IMDFT_OK;
}

struct spectrum_form form_of(struct shape size, imdft_axes axes) {
    static const unsigned masks[] = {[IMDFT_AXES_2D] = 1U << AXIS_ROW | 1U << AXIS_COL,
                                     [IMDFT_AXES_ROWS] = 1U << AXIS_COL,
                                     [IMDFT_AXES_COLS] = 1U << AXIS_ROW,
                                     [IMDFT_AXES_3D] = 1U << AXIS_PLANE | 1U << AXIS_ROW | 1U << AXIS_COL};
    bool halves_rows = axes == IMDFT_AXES_COLS || (axes == IMDFT_AXES_2D && size.cols == 1);
    return (struct spectrum_form){
        {size.planes, size.rows, size.cols, size.channels}, masks[axes], halves_rows ? AXIS_ROW : AXIS_COL};
}

static struct shape asked_size(const imdft_mat *source, const imdft_dft_options *options) {
    return (struct shape){options->planes ? options->planes : source->planes,
                          options->rows ? options->rows : source->rows, options->cols ? options->cols : source->cols,
                          source->channels, source->type};
}

static imdft_status check_sizes_kept(const imdft_mat *source, const struct spectrum_form *form, unsigned free_axes,
                                     const char *reason) {
    const int lengths[] = {source->planes, source->rows, source->cols};
    for (int axis = AXIS_PLANE; axis <= AXIS_COL; axis++)
        if (!has_axis(free_axes, axis) && form->size[axis] != lengths[axis])
            return fail(IMDFT_ERROR_ARGUMENT, "%s is %d but src has %d, and %s", AXIS_NAMES[axis],
                        (int)form->size[axis], lengths[axis], reason);
    return IMDFT_OK;
}

imdft_status form_of_padded(const imdft_mat *source, const imdft_dft_options *options, struct spectrum_form *form) {
    *form = form_of(asked_size(source, options), options->axes);
    return check_sizes_kept(source, form, form->axes, "that axis is not transformed");
}

static imdft_status check_halved_size(const imdft_mat *half, const imdft_dft_options *options, int axis) {
    int given = axis == AXIS_ROW ? options->rows : options->cols;
    int length = axis == AXIS_ROW ? half->rows : half->cols;
    if (given != 0 && given / 2 + 1 == length)
        return IMDFT_OK;
    if (length == 1)
        return fail(IMDFT_ERROR_ARGUMENT, "%s is %d, but for a half spectrum of %s it must be 1", AXIS_NAMES[axis],
                    given, shape_text(shape_of(half)).text);
    return fail(IMDFT_ERROR_ARGUMENT, "%s is %d, but for a half spectrum of %s it must be %lld or %lld",
                AXIS_NAMES[axis], given, shape_text(shape_of(half)).text, 2LL * length - 2, 2LL * length - 1);
}

imdft_status form_of_stored(const imdft_mat *spectrum, const imdft_dft_options *options, struct spectrum_form *form) {
    TRY(check_layout(options->layout, options->axes));
    TRY(check_no_nonzero_rows(options));
    if (options->layout == IMDFT_LAYOUT_CCS)
        TRY(check_real("src, in the CCS layout,", spectrum));
    else
        TRY(check_complex("src, unless the layout is CCS,", spectrum));
    *form = form_of(asked_size(spectrum, options), options->axes);
    unsigned free_axes = 0;
    if (options->layout == IMDFT_LAYOUT_HALF) {
        TRY(check_halved_size(spectrum, options, form->halved_axis));
        free_axes = 1U << form->halved_axis;
    }
    return check_sizes_kept(spectrum, form, free_axes, "a spectrum is never padded or cropped");
}

struct shape shape_in_layout(const struct spectrum_form *form, imdft_layout layout, imdft_type precision) {
    struct shape shape = {(int)form->size[AXIS_PLANE], (int)form->size[AXIS_ROW], (int)form->size[AXIS_COL],
                          (int)form->size[AXIS_CHANNEL],
                          layout == IMDFT_LAYOUT_CCS ? real_type_for(precision) : complex_type_for(precision)};
    int *halved = form->halved_axis == AXIS_ROW ? &shape.rows : &shape.cols;
    if (layout == IMDFT_LAYOUT_HALF)
        *halved = *halved / 2 + 1;
    return shape;
}

imdft_status repack_spectrum(imdft_ctx *ctx, const struct spectrum_form *form, const struct grid *src,
                             imdft_layout from, const struct grid *dst, imdft_layout to) {
    return elements_run(ctx,
                        (struct element_job){RULE_repack, .dst = *dst, .in = {*src}, .with.repack = {from, to, *form}});
}
