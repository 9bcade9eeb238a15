/* A pass in panels: a few strips are loaded together, transformed while they are in the cache, and stored. */
#include "cpu/transform/line_plan.h"
#include "cpu/transform/pass.h"
#include <math.h>
#include <string.h>

enum { MAX_STRIPS = 8, MAX_PANEL_LINES = 2 * MAX_STRIPS * MAX_LANES, BATCH_AXES = AXIS_COUNT - 1 };
enum { SMALL_PANEL_BYTES = 16 << 10, WIDE_PANEL_BYTES = 1200 << 10 };
enum { CYCLES_PER_ITEM = 150000, LEAST_ITEMS = 32 };

struct panels {
    const struct pass *pass;
    const struct line_plan *plan;
    int axes[BATCH_AXES]; /* that tell lines apart, the fastest first */
    int64_t line_count, strips_per_panel, lines_per_panel, lines_per_item;
    int64_t twist_step;
    struct workspace workspace;
};

struct panel {
    char *src_lines[MAX_PANEL_LINES], *dst_lines[MAX_PANEL_LINES];
    char *strips;
    int64_t first_line, strip_count;
};

static bool has_gaps(const struct pass *pass) {
    return pass->src.stride[pass->axis] != type_bytes(pass->src.type) ||
           pass->dst.stride[pass->axis] != type_bytes(pass->dst.type);
}

/* Lanes past the last line repeat it. */
static void list_lines(const struct panels *panels, const struct grid *grid, int64_t first, int64_t count,
                       char **lines) {
    int inner = panels->axes[0];
    int64_t stride = grid->stride[inner];
    int64_t present = min64(count, panels->line_count - first);
    struct place place = {{0}};
    for (int i = 0; i < BATCH_AXES && first > 0; i++) {
        place.at[panels->axes[i]] = first % grid->size[panels->axes[i]];
        first /= grid->size[panels->axes[i]];
    }
    for (int64_t listed = 0; listed < present;) {
        char *start = grid_at(grid, place);
        int64_t run = min64(present - listed, grid->size[inner] - place.at[inner]);
        for (int64_t i = 0; i < run; i++)
            lines[listed++] = start + i * stride;
        place.at[inner] = 0;
        if (++place.at[panels->axes[1]] == grid->size[panels->axes[1]]) {
            place.at[panels->axes[1]] = 0;
            place.at[panels->axes[2]]++;
        }
    }
    for (int64_t i = present; i < count; i++)
        lines[i] = lines[i - 1];
}

/* For the first or second line of each lane. */
static struct transfer transfer_for(const struct panels *panels, const struct panel *panel, int line, bool stores) {
    const struct pass *pass = panels->pass;
    const struct line_plan *plan = panels->plan;
    const struct grid *grid = stores ? &pass->dst : &pass->src;
    return (struct transfer){
        .lines = (stores ? panel->dst_lines : panel->src_lines) + line * panel->strip_count * plan->loops->lanes,
        .length = grid->size[pass->axis],
        .stride = grid->stride[pass->axis],
        .parts = type_is_complex(grid->type) ? 2 : 1,
        .slots = stores == is_forward(pass->kind) ? plan->spectrum_slots[line] : plan->signal_slots[line],
        .strips = panel->strips,
        .strip_count = panel->strip_count,
        .strip_pitch = plan->strip_bytes,
        .scale = pass->kind == IMDFT_R2C ? pass->scale / 2 : pass->scale,
    };
}

/* Point j of `points` gets each lane's root for sample j * step. */
static void fill_twists(const struct panels *panels, int64_t first_line, int64_t step, int64_t count, char *points) {
    const struct vector_loops *loops = panels->plan->loops;
    double sign = is_forward(panels->pass->kind) ? 1 : -1;
    for (int64_t j = 0; j < count; j++) {
        double point[2 * MAX_LANES];
        for (int64_t lane = 0; lane < loops->lanes; lane++) {
            int64_t line = min64(first_line + lane, panels->line_count - 1);
            struct root root = root_table_at(panels->pass->twist, line * j * step);
            point[lane] = root.re;
            point[loops->lanes + lane] = sign * root.im;
        }
        loops->samples->read((struct samples){(char *)point, sizeof(double), IMDFT_F64},
                             points + j * loops->point_bytes, 1, 2 * loops->lanes);
    }
}

static void twist_strip(const struct panels *panels, const struct panel *panel, int64_t strip) {
    const struct line_plan *plan = panels->plan;
    int64_t step = panels->twist_step;
    int64_t first_line = panel->first_line + strip * plan->loops->lanes;
    char *fine = panel->strips + panels->strips_per_panel * plan->strip_bytes;
    char *coarse = fine + step * plan->loops->point_bytes;
    fill_twists(panels, first_line, 1, step, fine);
    fill_twists(panels, first_line, step, ceil_div(plan->points, step), coarse);
    plan->loops->points->multiply_lanes(panel->strips + strip * plan->strip_bytes, plan->points, coarse, fine, step);
}

/* Where the panel will be stored, and what the next one will load. */
static struct lookahead look_ahead(const struct panels *panels, const struct panel *panel) {
    const struct pass *pass = panels->pass;
    int inner = panels->axes[0];
    int64_t lines = panels->lines_per_panel;
    if (has_gaps(pass) || panel->first_line % pass->src.size[inner] + 2 * lines > pass->src.size[inner])
        return (struct lookahead){0};
    return (struct lookahead){.starts = {panel->src_lines[0] + lines * pass->src.stride[inner], panel->dst_lines[0]},
                              .strides = {pass->src.stride[inner], pass->dst.stride[inner]},
                              .rows = lines,
                              .row_bytes = pass->src.size[pass->axis] * pass->src.stride[pass->axis]};
}

static void transform_strip(const struct panels *panels, const struct panel *panel, int64_t strip,
                            struct lookahead *lookahead) {
    const struct pass *pass = panels->pass;
    char *points = panel->strips + strip * panels->plan->strip_bytes;
    if (!is_forward(pass->kind))
        line_plan_inverse(panels->plan, points, lookahead);
    if (pass->twist)
        twist_strip(panels, panel, strip);
    if (is_forward(pass->kind))
        line_plan_forward(panels->plan, points, lookahead);
}

static void move_panel(const struct panels *panels, const struct panel *panel, bool stores) {
    const struct transfer_loops *transfers = panels->plan->loops->transfers;
    for (int line = 0; line < panels->plan->lines_per_lane; line++) {
        struct transfer transfer = transfer_for(panels, panel, line, stores);
        (stores ? transfers->store : transfers->load)(&transfer);
    }
}

static void load_last_bins(const struct panels *panels, const struct panel *panel) {
    const struct line_plan *plan = panels->plan;
    int64_t count = panel->strip_count * plan->loops->lanes;
    char *lines[MAX_PANEL_LINES];
    list_lines(panels, panels->pass->last_bins, panel->first_line, plan->lines_per_lane * count, lines);
    for (int line = 0; line < plan->lines_per_lane; line++) {
        struct transfer transfer = transfer_for(panels, panel, line, false);
        transfer.lines = lines + line * count;
        transfer.slots += 2 * transfer.length;
        transfer.length = 1;
        plan->loops->transfers->load(&transfer);
    }
}

static void run_panel(const struct panels *panels, struct panel *panel) {
    const struct pass *pass = panels->pass;
    const struct line_plan *plan = panels->plan;
    int64_t lines_per_strip = plan->lines_per_lane * plan->loops->lanes;
    panel->strip_count =
        min64(panels->strips_per_panel, ceil_div(panels->line_count - panel->first_line, lines_per_strip));
    list_lines(panels, &pass->src, panel->first_line, panel->strip_count * lines_per_strip, panel->src_lines);
    list_lines(panels, &pass->dst, panel->first_line, panel->strip_count * lines_per_strip, panel->dst_lines);
    if (pass->kind != IMDFT_C2R && pass->src.size[pass->axis] < pass->length)
        for (int64_t strip = 0; strip < panel->strip_count; strip++)
            memset(panel->strips + strip * plan->strip_bytes, 0, (size_t)(plan->points * plan->loops->point_bytes));
    move_panel(panels, panel, false);
    if (pass->last_bins)
        load_last_bins(panels, panel);
    struct lookahead lookahead = look_ahead(panels, panel);
    for (int64_t strip = 0; strip < panel->strip_count; strip++)
        transform_strip(panels, panel, strip, &lookahead);
    move_panel(panels, panel, true);
}

static void run_item(const void *task, int64_t item, int worker) {
    const struct panels *panels = task;
    struct panel panel = {.strips = workspace_share(&panels->workspace, worker)};
    int64_t end = min64((item + 1) * panels->lines_per_item, panels->line_count);
    for (panel.first_line = item * panels->lines_per_item; panel.first_line < end;
         panel.first_line += panels->lines_per_panel)
        run_panel(panels, &panel);
}

/* Lines that lie close together share a strip. Axes of length 1 go last. */
static void order_batch_axes(const struct pass *pass, int axes[BATCH_AXES]) {
    int64_t keys[AXIS_COUNT];
    int count = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (axis == pass->axis)
            continue;
        keys[axis] = pass->dst.size[axis] > 1 ? min64(pass->src.stride[axis], pass->dst.stride[axis]) : INT64_MAX;
        int i = count++;
        for (; i > 0 && keys[axes[i - 1]] >= keys[axis]; i--)
            axes[i] = axes[i - 1];
        axes[i] = axis;
    }
}

/* Lines with gaps want a wide panel, to use whole runs of cache lines. The thread count plays no part, because the
 * panel decides which real lines pair up. */
static int64_t choose_strips_per_panel(const imdft_ctx *ctx, const struct panels *panels) {
    const struct pass *pass = panels->pass;
    size_t bytes = has_gaps(pass) ? WIDE_PANEL_BYTES : SMALL_PANEL_BYTES;
    if (bytes > store_room(ctx) / 4)
        bytes = store_room(ctx) / 4;
    int64_t all_strips = ceil_div(panels->line_count, panels->plan->loops->lanes);
    return max64(1, min64(min64((int64_t)bytes / panels->plan->strip_bytes, MAX_STRIPS), all_strips / 4));
}

imdft_status run_pass_in_strips(imdft_ctx *ctx, const struct pass *pass) {
    const struct vector_loops *loops = loops_for(ctx, pass->dst.type);
    struct panels panels = {.pass = pass, .line_count = count_lines(pass)};
    TRY(line_plan_find(ctx, loops, pass->length, is_real(pass->kind), &panels.plan));
    order_batch_axes(pass, panels.axes);
    panels.strips_per_panel = choose_strips_per_panel(ctx, &panels);
    panels.lines_per_panel = panels.strips_per_panel * panels.plan->lines_per_lane * loops->lanes;
    double panel_cycles = (double)panels.strips_per_panel * (panels.plan->cycles + 50);
    int64_t panel_count = ceil_div(panels.line_count, panels.lines_per_panel);
    int64_t panels_per_item = 1 + min64((int64_t)(CYCLES_PER_ITEM / panel_cycles), panel_count / LEAST_ITEMS);
    panels.lines_per_item = panels_per_item * panels.lines_per_panel;
    panels.twist_step = pass->twist ? (int64_t)ceil(sqrt((double)pass->length)) : 0;

    struct pool_job job = {
        .run = run_item, .task = &panels, .items = ceil_div(panels.line_count, panels.lines_per_item)};
    job.workers = pool_workers_for(ctx, panel_cycles * (double)panel_count, job.items);
    int64_t share = panels.strips_per_panel * panels.plan->strip_bytes + 2 * panels.twist_step * loops->point_bytes;
    int mark = scratch_mark(ctx);
    TRY(workspace_take(ctx, share, &job.workers, &panels.workspace));
    pool_run(ctx, &job);
    scratch_unwind(ctx, mark);
    return IMDFT_OK;
}
