#include "robustness/operations.h"

#include "reference/reference.h"
#include <math.h>
#include <string.h>

static const imdft_dft_options plain = {0}, ccs = {.layout = IMDFT_LAYOUT_CCS, .scale = IMDFT_SCALE_N},
                               full = {.layout = IMDFT_LAYOUT_FULL}, by_rows = {.axes = IMDFT_AXES_ROWS},
                               by_cols = {.axes = IMDFT_AXES_COLS}, volume = {.axes = IMDFT_AXES_3D},
                               few_rows = {.nonzero_rows = 2};
static const imdft_convolve_options automatic = {0}, direct = {.method = IMDFT_METHOD_DIRECT},
                                    by_fft = {.method = IMDFT_METHOD_FFT, .mode = IMDFT_MODE_FULL};
static const imdft_filter_options lowpass = {.lowpass = 0.2};
static const int widths[] = {1, 2, 3, 0};
enum { BOTH_AXES = ALONG_ROWS | ALONG_COLS };

/* ---- Calls that need more than a line ---- */

static imdft_status through_convolver(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *kernel, imdft_mat *dst) {
    imdft_convolver *convolver = NULL;
    TRY(imdft_convolver_create(ctx, kernel, &by_fft, &convolver));
    imdft_status status = imdft_convolver_apply(convolver, src, dst);
    imdft_convolver_destroy(convolver);
    return status;
}

static imdft_status through_plan(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    if (src->device != imdft_ctx_device(ctx)) /* a plan takes only the device's own pointers */
        return imdft_dft(ctx, src, dst, NULL);
    TRY(imdft_mat_create(ctx, dst, src->rows, src->cols, src->type, 1));
    int64_t element = type_bytes(src->type);
    imdft_plan_options options = {.rank = 2,
                                  .size = {src->rows, src->cols},
                                  .src_strides = {(int64_t)src->step / element, 1},
                                  .dst_strides = {(int64_t)dst->step / element, 1}};
    imdft_plan *plan = NULL;
    TRY(imdft_plan_create(ctx, &options, &plan));
    imdft_status status = imdft_plan_run(plan, src->data, dst->data);
    imdft_plan_destroy(plan);
    return status;
}

static imdft_status merge_then_split(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst) {
    imdft_mat merged = {0}, parts[2] = {{0}};
    imdft_status status = imdft_merge(ctx, (imdft_mat[]){*a, *b}, 2, &merged);
    status = status ? status : imdft_split(ctx, &merged, parts, 2);
    status = status ? status : imdft_copy(ctx, &parts[1], dst);
    imdft_mat_release(&merged);
    imdft_mat_release(&parts[0]);
    imdft_mat_release(&parts[1]);
    return status;
}

static imdft_status through_pinned(imdft_ctx *ctx, const imdft_mat *src, imdft_mat *dst) {
    imdft_mat pinned = {0};
    TRY(imdft_mat_create_pinned(ctx, &pinned, src->rows, src->cols, src->type, 1));
    imdft_status status = imdft_download(ctx, src, &pinned);
    status = status ? status : imdft_upload(ctx, &pinned, dst);
    imdft_mat_release(&pinned);
    return status;
}

static imdft_status copy_then_fill(imdft_ctx *ctx, const imdft_mat *src, const imdft_mat *mask, imdft_mat *dst) {
    TRY(imdft_copy(ctx, src, dst));
    return imdft_fill(ctx, dst, &(double){0}, 1, mask);
}

/* ---- Answers that need more than a line ---- */

static struct values plus(struct values a, struct values b, double sign) {
    struct values result = values_zero(a.shape);
    for (size_t i = 0; i < values_count(a); i++)
        result.data[i] = a.data[i] + sign * b.data[i];
    return result;
}

static double add_two(double a, double b) {
    return a + b;
}

static struct values reduced(struct values src, double (*combine)(double, double), double start) {
    struct values result = values_constant(stack_shape(src.shape.planes, 1, 1, src.shape.channels, IMDFT_F64), start);
    FOR_EACH_POSITION(at, src.shape) {
        double *total = values_at(result, (struct position){.plane = at.plane, .channel = at.channel});
        *total = combine(*total, *values_at(src, at));
    }
    return result;
}

static struct values real_inverse(struct values half) {
    struct shape real = with_type(half.shape, IMDFT_F32);
    real.cols = 2 * real.cols - 1;
    return reference_inverse_real(half, real, BOTH_AXES, ALONG_COLS);
}

static struct values half_of(struct values spectrum) {
    return reference_pack(spectrum, IMDFT_AXES_2D, IMDFT_LAYOUT_HALF);
}

static struct values no_shift(struct values a) {
    struct values shift = values_zero(stack_shape(a.shape.planes, 1, 3, 1, IMDFT_F64));
    for (int plane = 0; plane < a.shape.planes; plane++)
        *values_at(shift, (struct position){.plane = plane, .col = 2}) = 1;
    return shift;
}

static struct values transposed_on_cpu(imdft_status (*run)(imdft_ctx *, const imdft_mat *, const imdft_mat *,
                                                           imdft_mat *),
                                       struct values a, struct values b) {
    imdft_ctx *ctx = NULL;
    imdft_mat *dst = test_empty_mat();
    REQUIRE_OK(imdft_ctx_create("cpu", &ctx));
    imdft_status status =
        run(ctx, guarded_input(reference_transpose(a), ON_HOST), guarded_input(reference_transpose(b), ON_HOST), dst);
    imdft_ctx_destroy(ctx);
    REQUIRE_OK(status);
    return reference_transpose(mat_values(dst));
}

/* clang-format off */
/* Name, the first operand's type, the second operand, traits, the call, and the right answer. */
#define EVERY_OPERATION(X)                                                                                             \
    X(copy, U16, NO_SECOND, USUAL, imdft_copy(ctx, a, dst), a)                                                         \
    X(copy_masked, F32, SECOND_MASK, KEEPS_DST, imdft_copy_masked(ctx, a, dst, b),                                     \
      values_where(b, a, values_zero(a.shape)))                                                                        \
    X(make_continuous, F32, NO_SECOND, ALLOCATES, imdft_make_continuous(ctx, a, dst), a)                               \
    X(transfers, U8, NO_SECOND, ALLOCATES | ONE_SIGNAL, through_pinned(ctx, a, dst), a)                                \
    X(fill, F32, SECOND_MASK, KEEPS_DST, copy_then_fill(ctx, a, b, dst), values_where(b, values_zero(a.shape), a))     \
    X(convert, F32, NO_SECOND, USUAL, imdft_convert(ctx, a, dst, 0, 2, 1), reference_convert(a, IMDFT_F32, 2, 1))      \
    X(transpose, F32, NO_SECOND, USUAL, imdft_transpose(ctx, a, dst), reference_transpose(a))                          \
    X(pad, U8, NO_SECOND, USUAL, imdft_pad(ctx, a, dst, 1, 2, 3, 0, IMDFT_BORDER_WRAP, 0),                             \
      reference_pad(a, widths, IMDFT_BORDER_WRAP, 0))                                                                  \
    X(channels, S16, SECOND_ALIKE, ALLOCATES | ONE_SIGNAL, merge_then_split(ctx, a, b, dst), b)                        \
    X(dft, F32, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, NULL), reference_dft(a, &plain, FORWARD))                     \
    X(dft_ccs, F32, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &ccs), reference_dft(a, &ccs, FORWARD))                   \
    X(dft_full, U8, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &full), reference_dft(a, &full, FORWARD))                 \
    X(dft_rows, F64, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &by_rows), reference_dft(a, &by_rows, FORWARD))          \
    X(dft_cols, CF32, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &by_cols), reference_dft(a, &by_cols, FORWARD))         \
    X(dft_3d, F32, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &volume), reference_dft(a, &volume, FORWARD))              \
    X(dft_few_rows, CF32, NO_SECOND, USUAL, imdft_dft(ctx, a, dst, &few_rows), reference_dft(a, &few_rows, FORWARD))   \
    X(idft, CF32, NO_SECOND, USUAL, imdft_idft(ctx, a, dst, NULL), reference_dft(a, &plain, INVERSE))                  \
    X(idft_real, CF32, NO_SECOND, USUAL,                                                                               \
      imdft_idft_real(ctx, a, dst, &(imdft_dft_options){.cols = a && a->data ? 2 * a->cols - 1 : 0}), real_inverse(a)) \
    X(plan, CF32, NO_SECOND, ALLOCATES | ONE_SIGNAL, through_plan(ctx, a, dst), reference_dft(a, &plain, FORWARD))     \
    X(mul, CF32, SECOND_ALIKE, USUAL, imdft_mul_spectrums(ctx, a, b, dst, NULL), reference_product(a, b, false, 1))    \
    X(mul_and_scale, CF64, SECOND_ALIKE, USUAL, imdft_mul_and_scale_spectrums(ctx, a, b, dst, 3, NULL),                \
      reference_product(a, b, false, 3))                                                                               \
    X(div, CF32, SECOND_ALIKE, USUAL, imdft_div_spectrums(ctx, a, b, dst, 1, NULL), reference_quotient(a, b, false, 1))\
    X(convert_layout, CF32, NO_SECOND, USUAL, imdft_convert_layout(ctx, a, dst, IMDFT_LAYOUT_HALF, &full), half_of(a)) \
    X(magnitude, CF32, NO_SECOND, USUAL, imdft_magnitude(ctx, a, dst), reference_real_function(a, cabs))               \
    X(log_magnitude, CF32, NO_SECOND, USUAL, imdft_log_magnitude(ctx, a, dst),                                         \
      reference_real_function(a, reference_log_magnitude))                                                             \
    X(phase, CF32, NO_SECOND, USUAL, imdft_phase(ctx, a, dst), reference_real_function(a, carg))                       \
    X(fftshift, F32, NO_SECOND, USUAL, imdft_fftshift(ctx, a, dst, 0), reference_shift(a, BOTH_AXES, FORWARD))         \
    X(ifftshift, U8, NO_SECOND, USUAL, imdft_ifftshift(ctx, a, dst, 0), reference_shift(a, BOTH_AXES, INVERSE))        \
    X(convolve, F32, SECOND_KERNEL, USUAL, imdft_convolve(ctx, a, b, dst, NULL), reference_convolve(a, b, &automatic)) \
    X(convolve_direct, U8, SECOND_KERNEL, USUAL, imdft_convolve(ctx, a, b, dst, &direct),                              \
      reference_convolve(a, b, &direct))                                                                               \
    X(convolve_fft, F64, SECOND_KERNEL, USUAL, imdft_convolve(ctx, a, b, dst, &by_fft),                                \
      reference_convolve(a, b, &by_fft))                                                                               \
    X(convolver, F32, SECOND_KERNEL, ALLOCATES, through_convolver(ctx, a, b, dst), reference_convolve(a, b, &by_fft))  \
    X(add, F32, SECOND_ALIKE, USUAL, imdft_add(ctx, a, b, dst, NULL), plus(a, b, 1))                                   \
    X(subtract, CF32, SECOND_ALIKE, USUAL, imdft_subtract(ctx, a, b, dst, NULL), plus(a, b, -1))                       \
    X(multiply, F64, SECOND_ALIKE, USUAL, imdft_multiply(ctx, a, b, dst, NULL), reference_product(a, b, false, 1))     \
    X(divide, F32, SECOND_ALIKE, USUAL, imdft_divide(ctx, a, b, dst, 1, NULL), reference_quotient(a, b, false, 1))     \
    X(sum, U8, NO_SECOND, USUAL, imdft_sum(ctx, a, dst), reduced(a, add_two, 0))                                       \
    X(minimum, F32, NO_SECOND, USUAL, imdft_minimum(ctx, a, dst, NULL), reduced(a, fmin, INFINITY))                    \
    X(maximum, S16, NO_SECOND, USUAL, imdft_maximum(ctx, a, dst, NULL), reduced(a, fmax, -INFINITY))                   \
    X(filter, F32, NO_SECOND, APPROXIMATE, imdft_filter(ctx, a, dst, &lowpass), transposed_on_cpu(run_filter, a, b))   \
    X(wiener, U8, SECOND_KERNEL, APPROXIMATE, imdft_wiener(ctx, a, b, dst, 0.1, NULL),                                 \
      transposed_on_cpu(run_wiener, a, b))                                                                             \
    X(richardson_lucy, U8, SECOND_KERNEL, APPROXIMATE, imdft_richardson_lucy(ctx, a, b, dst, 2, NULL),                 \
      transposed_on_cpu(run_richardson_lucy, a, b))                                                                    \
    X(match_template, U8, SECOND_KERNEL, APPROXIMATE, imdft_match_template(ctx, a, b, dst, NULL),                      \
      transposed_on_cpu(run_match_template, a, b))                                                                     \
    X(register, F32, NO_SECOND, APPROXIMATE, imdft_register(ctx, a, a, dst, NULL), no_shift(a))
/* clang-format on */

#define DEFINE(name, type, second, traits, call, answer)                                                               \
    static imdft_status run_##name(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst) {           \
        (void)b;                                                                                                       \
        return call;                                                                                                   \
    }                                                                                                                  \
    static struct values answer_##name(struct values a, struct values b) {                                             \
        (void)a, (void)b;                                                                                              \
        return answer;                                                                                                 \
    }
EVERY_OPERATION(DEFINE)

#define ENTRY(name, type, second, traits, call, answer)                                                                \
    {#name, IMDFT_##type, second, traits, run_##name, answer_##name},
const struct operation operations[] = {EVERY_OPERATION(ENTRY)};

#define ONE_MORE(...) +1
_Static_assert(0 EVERY_OPERATION(ONE_MORE) == OPERATION_COUNT, "OPERATION_COUNT is out of date");

const struct operation *operation_named(const char *name) {
    int i = 0;
    while (strcmp(operations[i].name, name) != 0)
        REQUIRE(++i < OPERATION_COUNT, "no operation is named %s", name);
    return &operations[i];
}

void check_operations(void (*check)(const struct operation *), int shard, int left_out) {
    for (int i = shard; i < OPERATION_COUNT; i += OPERATION_SHARDS) {
        int mark = test_mark();
        if (!(operations[i].traits & left_out))
            check(&operations[i]);
        test_unwind(mark);
    }
}

static struct values second_operand(enum second_operand second, struct shape first) {
    if (second == SECOND_ALIKE)
        return values_random(first, 2);
    if (second == SECOND_MASK)
        return values_uniform(image_shape(first.rows, first.cols, IMDFT_U8), 2, -200, 255);
    return values_uniform(stack_shape(1, 3, 3, first.channels, IMDFT_F32), 2, 0.1, 1);
}

struct operands operands_prepare(const struct operation *operation, struct shape size, int place) {
    if (operation->traits & ONE_SIGNAL)
        size.planes = size.channels = 1;
    test_case("%s of %s, place %d", operation->name, shape_text(size).text, place);
    struct operands operands = {operation, .a_values = values_random(with_type(size, operation->type), 1)};
    operands.b_values = second_operand(operation->second, operands.a_values.shape);
    operands.wanted = operation->answer(operands.a_values, operands.b_values);
    operands.a = guarded_input(operands.a_values, place);
    operands.b = guarded_input(operands.b_values, place);
    return operands;
}

imdft_status operands_run(imdft_ctx *ctx, const struct operands *operands, imdft_mat *dst) {
    return operands->operation->run(ctx, operands->a, operands->b, dst);
}

void operands_expect(const struct operands *operands, struct values got) {
    imdft_type type = operands->wanted.shape.type;
    if (type_is_integer(type))
        expect_equal(got, operands->wanted);
    else
        expect_relative_l2(got, operands->wanted, operands->operation->traits & APPROXIMATE ? 1e-4 : accuracy_of(type));
}

imdft_mat *operands_dst(const struct operands *operands, int place) {
    if (operands->operation->traits & KEEPS_DST)
        return guarded_input(values_zero(operands->wanted.shape), place);
    return guarded_output(operands->wanted.shape, place);
}
