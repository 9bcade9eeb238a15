/* Runs of elements are read as reals of the working precision, combined by one vector loop, and written. Those that
 * have that form already are used where they lie. */
#include "core/rules/rules.h"
#include "cpu/elements/elements.h"

enum { CHUNK = 256, LAST = AXIS_COUNT - 1 };
static const double CYCLES_PER_ELEMENT = 2;

struct recipe {
    const struct vector_loops *loops;
    combine_loop *combine; /* NULL to pass the one input on */
    struct combination constants;
    int inputs;
    int64_t parts;       /* of dst's elements */
    bool second_is_gain; /* and so stands in both parts */
    struct boxes boxes;
};

static bool is_ready(const struct recipe *recipe, struct samples run) {
    return real_type_for(run.type) == recipe->loops->precision && !type_is_integer(run.type) &&
           run.stride == type_bytes(run.type) && run.stride == recipe->parts * recipe->loops->real_bytes;
}

static bool is_dense_complex(struct samples run) {
    return type_is_complex(run.type) && run.stride == type_bytes(run.type);
}

/* The real or imaginary parts of a run. */
static struct samples part_of(struct samples run, int64_t part) {
    if (type_is_complex(run.type))
        run.type = real_type_for(run.type);
    run.data += part * type_bytes(run.type);
    return run;
}

static struct samples both_parts_of(struct samples run) {
    return (struct samples){run.data, run.stride / 2, real_type_for(run.type)};
}

static void read_run(const struct recipe *recipe, struct samples run, bool is_gain, char *reals, int64_t count) {
    static const double zero = 0;
    const struct sample_loops *samples = recipe->loops->samples;
    if (recipe->parts == 2 && is_dense_complex(run)) {
        samples->read(both_parts_of(run), reals, 1, 2 * count);
        return;
    }
    samples->read(part_of(run, 0), reals, recipe->parts, count);
    if (recipe->parts == 1)
        return;
    if (type_is_complex(run.type))
        run = part_of(run, 1);
    else if (!is_gain)
        run = (struct samples){(char *)&zero, 0, IMDFT_F64};
    samples->read(run, reals + recipe->loops->real_bytes, 2, count);
}

static void write_run(const struct recipe *recipe, const char *reals, struct samples run, int64_t count) {
    const struct sample_loops *samples = recipe->loops->samples;
    if (is_dense_complex(run))
        samples->write(reals, 1, both_parts_of(run), 2 * count);
    else
        for (int64_t part = 0; part < recipe->parts; part++)
            samples->write(reals + part * recipe->loops->real_bytes, recipe->parts, part_of(run, part), count);
}

static struct samples run_at(const struct grid *grid, struct place place) {
    return (struct samples){grid_at(grid, place), grid->stride[LAST], grid->type};
}

/* The loops cover whole vectors, so other counts go through the buffers. */
static void run_chunk(const struct recipe *recipe, const struct element_job *box, struct place place, int64_t count) {
    _Alignas(CACHE_LINE) double buffers[2][2 * CHUNK];
    bool is_whole = !recipe->combine || count % recipe->loops->lanes == 0;
    struct samples result = run_at(&box->dst, place);
    char *out = is_whole && is_ready(recipe, result) ? result.data : (char *)buffers[0];
    const char *in[2] = {0};
    for (int i = 0; i < recipe->inputs; i++) {
        struct samples run = run_at(&box->in[i], place);
        char *reals = recipe->combine ? (char *)buffers[i] : out;
        in[i] = is_whole && is_ready(recipe, run) ? run.data : reals;
        if (in[i] != run.data)
            read_run(recipe, run, i == 1 && recipe->second_is_gain, reals, count);
    }
    if (recipe->combine)
        recipe->combine(out, in[0], in[1], count * recipe->parts, recipe->constants);
    const char *made = recipe->combine ? out : in[0];
    if (made != result.data)
        write_run(recipe, made, result, count);
}

static void run_box(const void *task, int64_t item, int worker) {
    (void)worker;
    const struct recipe *recipe = task;
    const struct element_job box = box_job(&recipe->boxes, recipe->inputs, item);
    const int64_t *size = box.dst.size;
    struct place place = {{0}};
    for (int64_t *at = place.at; at[0] < size[0]; at[0]++)
        for (at[1] = 0; at[1] < size[1]; at[1]++)
            for (at[2] = 0; at[2] < size[2]; at[2]++)
                for (at[LAST] = 0; at[LAST] < size[LAST]; at[LAST] += CHUNK)
                    run_chunk(recipe, &box, place, min64(CHUNK, size[LAST] - at[LAST]));
}

static bool is_constant(const struct grid *grid) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (grid->size[axis] > 1 && grid->stride[axis] != 0)
            return false;
    return true;
}

static bool prepare_convert(const struct element_job *job, struct recipe *recipe) {
    recipe->inputs = 1;
    recipe->constants = (struct combination){.scale = job->with.convert.scale, .offset = job->with.convert.offset};
    if (recipe->constants.scale != 1 || recipe->constants.offset != 0)
        recipe->combine = recipe->loops->arithmetic->scale;
    return recipe->parts == 1 || recipe->constants.offset == 0;
}

static bool prepare_product(const struct element_job *job, struct recipe *recipe) {
    const struct arithmetic_loops *loops = recipe->loops->arithmetic;
    recipe->constants =
        (struct combination){.scale = job->with.product.scale, .conjugate = job->with.product.conjugate};
    recipe->second_is_gain = !type_is_complex(job->in[1].type);
    recipe->combine = recipe->second_is_gain ? loops->multiply : loops->multiply_complex;
    return recipe->second_is_gain || recipe->parts == 2;
}

static bool prepare_add(const struct element_job *job, struct recipe *recipe) {
    const struct grid *factor = &job->in[2];
    double scale = job->with.add.b_scale;
    if (factor->data && !is_constant(factor))
        return false;
    if (factor->data)
        scale = job->in_double ? scale * load_from_f64(factor->data, factor->type).re
                               : (float)scale * load_from_f32(factor->data, factor->type).re;
    recipe->constants.scale = scale;
    recipe->combine = recipe->loops->arithmetic->add;
    return true;
}

bool run_in_vectors(imdft_ctx *ctx, const struct element_job *job) {
    struct recipe recipe = {.loops = loops_for(ctx, job->in_double ? IMDFT_F64 : IMDFT_F32),
                            .inputs = 2,
                            .parts = type_is_complex(job->dst.type) ? 2 : 1};
    bool is_known = (job->rule == RULE_convert && prepare_convert(job, &recipe)) ||
                    (job->rule == RULE_product && prepare_product(job, &recipe)) ||
                    (job->rule == RULE_add && prepare_add(job, &recipe));
    if (!is_known)
        return false;
    recipe.boxes = cut_into_boxes(job, recipe.inputs);
    struct pool_job work = {.run = run_box, .task = &recipe, .items = grid_count(&recipe.boxes.layout)};
    work.workers = pool_workers_for(ctx, CYCLES_PER_ELEMENT * (double)grid_count(&job->dst), work.items);
    pool_run(ctx, &work);
    return true;
}
