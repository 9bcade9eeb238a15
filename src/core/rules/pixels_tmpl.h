/* Rules that move pixels. */

/* in[0] * scale + offset. */
SHARED_INLINE number TYPED(rule_convert)(const struct element_job *job, struct place place) {
    number value = TYPED(load)(&job->in[0], place);
    real scale = (real)job->with.convert.scale;
    real offset = (real)job->with.convert.offset;
    /* Adding a zero would turn -0 into +0. */
    return TYPED(make)(offset == 0 ? value.re * scale : value.re * scale + offset, value.im * scale);
}

/* in[0], of any size, moved by `by` and surrounded by the border. */
SHARED_INLINE number TYPED(rule_shift)(const struct element_job *job, struct place place) {
    bool outside = false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        place.at[axis] =
            border_index(place.at[axis] - job->with.shift.by[axis], job->in[0].size[axis], job->with.shift.border);
        outside |= place.at[axis] < 0;
    }
    return outside ? TYPED(make)((real)job->with.shift.border_value, 0) : TYPED(load)(&job->in[0], place);
}

/* A constant; with a mask in in[0], dst's own value where that is 0. */
SHARED_INLINE number TYPED(rule_fill)(const struct element_job *job, struct place place) {
    if (job->in[0].data && *grid_at(&job->in[0], place) == 0)
        return TYPED(load)(&job->dst, place);
    return TYPED(make)((real)job->with.fill.re, (real)job->with.fill.im);
}

/* in[1] where the U8 mask in[0] is set, elsewhere in[2], or 0 without one. */
SHARED_INLINE number TYPED(rule_select)(const struct element_job *job, struct place place) {
    if (*grid_at(&job->in[0], place) != 0)
        return TYPED(load)(&job->in[1], place);
    return job->in[2].data ? TYPED(load)(&job->in[2], place) : TYPED(make)(0, 0);
}
