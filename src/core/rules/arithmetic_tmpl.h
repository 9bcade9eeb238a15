/* Rules of element-wise arithmetic. Multiplication is rule_product. */

/* in[0] + in[1] * b_scale, and times the real in[2] as well if there is one. */
SHARED_INLINE number TYPED(rule_add)(const struct element_job *job, struct place place) {
    number a = TYPED(load)(&job->in[0], place);
    number b = TYPED(load)(&job->in[1], place);
    real scale = (real)job->with.add.b_scale;
    if (job->in[2].data)
        scale *= TYPED(load)(&job->in[2], place).re;
    return TYPED(make)(a.re + b.re * scale, a.im + b.im * scale);
}

/* A part of the dot product of in[0] and in[1], both F32 or both F64: the columns that lie a width of dst apart. */
SHARED_INLINE number TYPED(rule_partial_dot)(const struct element_job *job, struct place place) {
    const struct grid *a = &job->in[0], *b = &job->in[1];
    const char *a_element = grid_at(a, place), *b_element = grid_at(b, place);
    int64_t width = job->dst.size[AXIS_COL];
    double sum = 0;
    for (int64_t col = place.at[AXIS_COL]; col < a->size[AXIS_COL]; col += width) {
        sum += a->type == IMDFT_F32 ? (double)*(const float *)a_element * *(const float *)b_element
                                    : *(const double *)a_element * *(const double *)b_element;
        a_element += width * a->stride[AXIS_COL];
        b_element += width * b->stride[AXIS_COL];
    }
    return TYPED(make)((real)sum, 0);
}

/* in[0] over in[1] * scale, guarded. */
SHARED_INLINE number TYPED(rule_divide)(const struct element_job *job, struct place place) {
    number a = TYPED(load)(&job->in[0], place);
    number b = TYPED(load)(&job->in[1], place);
    real scale = (real)job->with.product.scale;
    b = TYPED(make)(b.re * scale, b.im * scale);
    real size = MATH(fabs)(b.re) + MATH(fabs)(b.im);
    if (size == (real)INFINITY) /* which guarded_quotient cannot measure in */
        return TYPED(make)(a.re / size, a.im / size);
    return TYPED(guarded_quotient)(job, a, b);
}
