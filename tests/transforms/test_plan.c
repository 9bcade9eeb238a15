/* imdft_plan: transforms of bare pointers with any strides. */
#include "reference/reference.h"
#include "support/support.h"
#include <math.h>

/* One side of a plan, as planes, rows and cols, with the batch as channels. */
struct side {
    struct shape shape;
    int64_t strides[3], distance; /* in elements */
};

static struct side side_of(const imdft_plan_options *options, bool is_dst) {
    bool is_real = options->kind == (is_dst ? IMDFT_C2R : IMDFT_R2C);
    bool is_half = options->kind == (is_dst ? IMDFT_R2C : IMDFT_C2R);
    const int64_t *strides = is_dst ? options->dst_strides : options->src_strides;
    int64_t sizes[3] = {1, 1, 1}, dense = 1;
    struct side side = {.distance = is_dst ? options->dst_distance : options->src_distance};
    for (int axis = 2, given = options->rank - 1; given >= 0; axis--, given--) {
        int64_t half = options->size[given] / 2 + 1;
        sizes[axis] = axis == 2 && is_half ? half : options->size[given];
        side.strides[axis] = strides[0] ? strides[given] : dense;
        dense = side.strides[axis] * (axis == 2 && is_real && options->in_place ? 2 * half : sizes[axis]);
    }
    side.distance = side.distance ? side.distance : dense;
    side.shape = stack_shape((int)sizes[0], (int)sizes[1], (int)sizes[2], options->batch ? (int)options->batch : 1,
                             (is_real ? real_type_for : complex_type_for)(options->precision));
    return side;
}

/* In real values from the pointer. */
static int offset_of(const struct side *side, struct position at) {
    return (int)(at.plane * side->strides[0] + at.row * side->strides[1] + at.col * side->strides[2] +
                 at.channel * side->distance) *
           parts_of(side->shape.type);
}

static int span_of(const struct side *side) {
    struct shape shape = side->shape;
    return offset_of(side, (struct position){shape.planes - 1, shape.rows - 1, shape.cols - 1, shape.channels - 1}) + 2;
}

enum { GAP = -12345 };

static void scatter(const struct side *side, struct values values, struct values memory) {
    FOR_EACH_POSITION(at, side->shape)
        for (int part = 0; part < parts_of(side->shape.type); part++)
            memory.data[offset_of(side, at) + part] = values_at(values, at)[part];
}

static void blank_out(const struct side *side, struct values memory) {
    scatter(side, values_uniform(side->shape, 0, GAP, GAP), memory);
}

static struct values gather(const struct side *side, struct values memory) {
    struct values values = values_zero(side->shape);
    FOR_EACH_POSITION(at, side->shape)
        for (int part = 0; part < parts_of(side->shape.type); part++)
            values_at(values, at)[part] = memory.data[offset_of(side, at) + part];
    return values;
}

static struct values right_answer(const imdft_plan_options *options, struct values src, struct shape dst) {
    unsigned axes = ALONG_PLANES | ALONG_ROWS | ALONG_COLS;
    struct values wanted = options->kind == IMDFT_C2R
                               ? reference_inverse_real(src, dst, axes, ALONG_COLS)
                               : reference_transform(src, axes, options->kind == IMDFT_C2C_INVERSE ? INVERSE : FORWARD);
    reference_scale(wanted, wanted.shape, axes, options->scale);
    return options->kind == IMDFT_R2C ? reference_halve(wanted, ALONG_COLS) : wanted;
}

static void destroy_plan(void *plan) {
    imdft_plan_destroy(plan);
}

static imdft_plan *new_plan(const imdft_plan_options *options) {
    imdft_plan *plan = NULL;
    REQUIRE_OK(imdft_plan_create(test_ctx(), options, &plan));
    test_defer(destroy_plan, plan);
    return plan;
}

static void check_plan(imdft_plan *plan, const imdft_plan_options *options, int place) {
    struct side from = side_of(options, false), to = side_of(options, true);
    struct shape memory = image_shape(1, (int)max64(span_of(&from), span_of(&to)), real_type_for(options->precision));
    struct values input = values_random(from.shape, place), src_memory = values_constant(memory, GAP);
    scatter(&from, input, src_memory);
    imdft_mat *src = guarded_input(src_memory, place);
    imdft_mat *dst = options->in_place ? src : guarded_input(values_constant(memory, GAP), place);
    if (!EXPECT_OK(imdft_plan_run(plan, src->data, dst->data)))
        return;
    struct values dst_memory = guarded_result(dst);
    expect_relative_l2(gather(&to, dst_memory), right_answer(options, input, to.shape), accuracy_of(memory.type));

    blank_out(&to, dst_memory);
    if (options->in_place)
        blank_out(&from, dst_memory);
    else if (!options->overwrite_src)
        expect_unchanged(src);
    expect_equal(dst_memory, values_constant(memory, GAP));
}

static const imdft_plan_options layouts[] = {
    {.rank = 1, .size = {16}},
    {.rank = 1, .size = {1}, .batch = 3},
    {.rank = 1, .size = {15}, .batch = 4, .src_distance = 17, .dst_distance = 21},
    {.rank = 1,
     .size = {64},
     .batch = 2,
     .src_strides = {3},
     .dst_strides = {2},
     .src_distance = 200,
     .dst_distance = 131},
    {.rank = 1,
     .size = {131},
     .batch = 3,
     .src_strides = {3},
     .dst_strides = {3},
     .src_distance = 1,
     .dst_distance = 1},
    {.rank = 2, .size = {6, 9}, .batch = 2, .overwrite_src = 1},
    {.rank = 2, .size = {7, 1}},
    {.rank = 2, .size = {1, 8}, .batch = 2},
    {.rank = 2, .size = {6, 10}, .src_strides = {13, 1}, .dst_strides = {16, 1}},
    {.rank = 2, .size = {6, 10}, .src_strides = {1, 6}, .dst_strides = {1, 7}},
    {.rank = 2,
     .size = {5, 8},
     .batch = 2,
     .src_strides = {25, 3},
     .dst_strides = {17, 2},
     .src_distance = 130,
     .dst_distance = 99},
    {.rank = 3, .size = {4, 5, 6}, .batch = 3},
    {.rank = 3, .size = {3, 1, 7}},
    {.rank = 3,
     .size = {3, 4, 5},
     .batch = 2,
     .src_strides = {31, 7, 1},
     .dst_strides = {1, 3, 12},
     .src_distance = 100,
     .dst_distance = 61},
    {.rank = 1, .size = {16}, .batch = 3, .in_place = 1},
    {.rank = 2, .size = {6, 9}, .batch = 2, .in_place = 1},
    {.rank = 3, .size = {3, 4, 6}, .batch = 2, .in_place = 1}};

TEST_TABLE(every_kind_in_every_layout, ON_EVERY_BACKEND, COUNT_OF(layouts)) {
    imdft_plan_options options = layouts[_i];
    options.precision = _i % 3 == 2 ? IMDFT_F64 : _i % 3 == 1 ? IMDFT_F32 : 0;
    for (int kind = IMDFT_C2C_FORWARD; kind <= IMDFT_C2R; kind++) {
        options.kind = (imdft_plan_kind)kind;
        options.scale = (imdft_scale)((kind + _i) % 3);
        imdft_plan *plan = new_plan(&options);
        for (int place = PLACE_DENSE; place <= PLACE_SHIFTED; place += PLACE_SHIFTED) {
            test_case("kind %d, place %d", kind, place);
            check_plan(plan, &options, place);
        }
    }
}

TEST(in_place_with_strides, ON_EVERY_BACKEND) {
    static const imdft_plan_options cases[] = {
        {.rank = 2, .size = {5, 6}, .src_strides = {20, 2}, .dst_strides = {20, 2}, .in_place = 1},
        {.rank = 2, .size = {5, 6}, .src_strides = {6, 1}, .dst_strides = {1, 5}, .in_place = 1},
        {IMDFT_R2C, .rank = 2, .size = {5, 6}, .src_strides = {12, 1}, .dst_strides = {6, 1}, .in_place = 1},
        {IMDFT_C2R, .rank = 2, .size = {5, 7}, .src_strides = {6, 1}, .dst_strides = {12, 1}, .in_place = 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_case("layout %zu", i);
        check_plan(new_plan(&cases[i]), &cases[i], PLACE_DENSE);
    }
}

TEST(a_plan_survives_a_trim_and_repeats_for_free, ON_EVERY_BACKEND) {
    imdft_plan_options options = {IMDFT_R2C, .rank = 2, .size = {12, 20}};
    imdft_plan *plan = new_plan(&options);
    check_plan(plan, &options, PLACE_DENSE);
    REQUIRE_OK(imdft_ctx_trim(test_ctx()));
    check_plan(plan, &options, PLACE_DENSE);
    imdft_mat *src = guarded_output(image_shape(12, 20, IMDFT_F32), PLACE_DENSE);
    imdft_mat *dst = guarded_output(image_shape(12, 11, IMDFT_CF32), PLACE_DENSE);
    watch_start(FAIL_NONE);
    EXPECT_OK(imdft_plan_run(plan, src->data, dst->data));
    expect_nothing_watched(watch_stop());
}

TEST(wrong_layouts_are_refused, ON_EVERY_BACKEND) {
    static const struct {
        imdft_plan_options options;
        const char *said;
    } wrong[] = {{{.rank = 0}, "rank"},
                 {{.rank = 4, .size = {2, 2, 2}}, "rank"},
                 {{.rank = 2, .size = {4, 0}}, "size"},
                 {{.rank = 1, .size = {-4}}, "-4"},
                 {{.rank = 1, .size = {4}, .batch = -1}, "batch"},
                 {{.rank = 1, .size = {4}, .kind = 4}, "kind"},
                 {{.rank = 1, .size = {4}, .scale = 3}, "scale"},
                 {{.rank = 1, .size = {4}, .precision = IMDFT_U8}, "precision"},
                 {{.rank = 1, .size = {4}, .reserved[7] = 1}, "reserved"},
                 {{.rank = 1, .size = {4}, .src_strides = {-1}}, "stride"},
                 {{.rank = 2, .size = {4, 4}, .dst_strides = {4, 0}}, "stride"},
                 {{.rank = 1, .size = {4}, .batch = 2, .src_distance = -4}, "distance"},
                 {{.rank = 2, .size = {4, 4}, .dst_strides = {2, 1}}, "dst"},
                 {{.rank = 1, .size = {4}, .batch = 2, .dst_distance = 3}, "dst"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        test_case("layout %zu", i);
        imdft_plan *plan = NULL;
        EXPECT_REFUSED(imdft_plan_create(test_ctx(), &wrong[i].options, &plan), wrong[i].said);
        EXPECT(!plan, "a plan was made");
    }
}

TEST(layouts_that_overflow_are_refused, ON_EVERY_BACKEND) {
    static const imdft_plan_options huge[] = {{.rank = 3, .size = {INT32_MAX, INT32_MAX, INT32_MAX}},
                                              {.rank = 1, .size = {INT64_MAX}},
                                              {.rank = 1, .size = {8}, .batch = INT64_MAX},
                                              {.rank = 1, .size = {8}, .src_strides = {INT64_MAX / 4}},
                                              {.rank = 1, .size = {8}, .batch = 9, .dst_distance = INT64_MAX / 8}};
    for (size_t i = 0; i < COUNT_OF(huge); i++) {
        imdft_plan *plan = NULL;
        imdft_status status = imdft_plan_create(test_ctx(), &huge[i], &plan);
        EXPECT((status == IMDFT_ERROR_LIMIT || status == IMDFT_ERROR_ARGUMENT) && !plan, "layout %zu gave %d", i,
               status);
    }
}

TEST(wrong_pointers_are_refused, ON_EVERY_BACKEND) {
    imdft_plan_options options = {.rank = 1, .size = {8}};
    imdft_plan *apart = new_plan(&options), *none = NULL;
    options.in_place = 1;
    imdft_plan *in_place = new_plan(&options);
    imdft_mat *memory = guarded_output(image_shape(1, 32, IMDFT_CF32), PLACE_DENSE);
    char *first = memory->data, *second = first + 128;
    EXPECT_REFUSED(imdft_plan_create(NULL, &options, &none), NULL);
    EXPECT_REFUSED(imdft_plan_create(test_ctx(), NULL, &none), NULL);
    EXPECT_REFUSED(imdft_plan_create(test_ctx(), &options, NULL), NULL);
    EXPECT_REFUSED(imdft_plan_run(NULL, first, second), NULL);
    EXPECT_REFUSED(imdft_plan_run(apart, NULL, second), "src");
    EXPECT_REFUSED(imdft_plan_run(apart, first, NULL), "dst");
    EXPECT_REFUSED(imdft_plan_run(apart, first + 2, second), "aligned");
    EXPECT_REFUSED(imdft_plan_run(apart, first, first), "overlap");
    EXPECT_REFUSED(imdft_plan_run(apart, first, first + 56), "overlap");
    EXPECT_REFUSED(imdft_plan_run(in_place, first, second), "place");
    imdft_plan_destroy(NULL);
    expect_unchanged(memory);
}
