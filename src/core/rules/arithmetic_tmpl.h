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
