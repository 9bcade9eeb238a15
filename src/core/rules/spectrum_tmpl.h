/* Rules on spectra. */

SHARED_INLINE number TYPED(times)(number a, number b, bool conjugate_b) {
    real b_im = conjugate_b ? -b.im : b.im;
    return TYPED(make)(a.re * b.re - a.im * b_im, a.re * b_im + a.im * b.re);
}

SHARED_INLINE number TYPED(scaled_product)(const struct element_job *job, number a, number b, bool b_is_real) {
    real scale = (real)job->with.product.scale;
    /* A gain has no imaginary part to make a NaN from an infinity. */
    number value = b_is_real ? TYPED(make)(a.re * b.re, a.im * b.re) : TYPED(times)(a, b, job->with.product.conjugate);
    return TYPED(make)(value.re * scale, value.im * scale);
}

SHARED_INLINE number TYPED(guarded_quotient)(const struct element_job *job, number a, number b) {
    /* Measured in units of the largest term, |b|^2 neither overflows nor vanishes. */
    real root_lambda = (real)sqrt(job->with.product.lambda);
    real unit = MATH(fabs)(b.re) + MATH(fabs)(b.im) + root_lambda;
    if (unit == 0)
        return TYPED(make)(0, 0);
    b = TYPED(make)(b.re / unit, b.im / unit);
    root_lambda /= unit;
    real divisor = (b.re * b.re + b.im * b.im + root_lambda * root_lambda) * unit;
    number value = TYPED(times)(a, b, !job->with.product.conjugate);
    return TYPED(make)(value.re / divisor, value.im / divisor);
}

SHARED_INLINE number TYPED(rule_product)(const struct element_job *job, struct place place) {
    return TYPED(scaled_product)(job, TYPED(load)(&job->in[0], place), TYPED(load)(&job->in[1], place),
                                 !type_is_complex(job->in[1].type));
}

SHARED_INLINE number TYPED(rule_quotient)(const struct element_job *job, struct place place) {
    return TYPED(guarded_quotient)(job, TYPED(load)(&job->in[0], place), TYPED(load)(&job->in[1], place));
}

SHARED_INLINE number TYPED(load_ccs)(const struct grid *grid, const struct spectrum_form *form, struct place bin) {
    struct ccs_slots slots = ccs_slots_of_bin(form, bin);
    real im = slots.im_sign == 0 ? 0 : (real)slots.im_sign * TYPED(load)(grid, slots.im).re;
    return TYPED(make)(TYPED(load)(grid, slots.re).re, im);
}

SHARED_INLINE number TYPED(combine_ccs)(const struct element_job *job, struct place slot, bool divide) {
    const struct spectrum_form *form = &job->with.product.form;
    bool is_imaginary;
    struct place bin = ccs_bin_of_slot(form, slot, &is_imaginary);
    number a = TYPED(load_ccs)(&job->in[0], form, bin);
    number b = TYPED(load_ccs)(&job->in[1], form, bin);
    number value = divide ? TYPED(guarded_quotient)(job, a, b) : TYPED(scaled_product)(job, a, b, false);
    return TYPED(make)(is_imaginary ? value.im : value.re, 0);
}

SHARED_INLINE number TYPED(rule_ccs_product)(const struct element_job *job, struct place place) {
    return TYPED(combine_ccs)(job, place, false);
}

SHARED_INLINE number TYPED(rule_ccs_quotient)(const struct element_job *job, struct place place) {
    return TYPED(combine_ccs)(job, place, true);
}

/* Any bin of the full spectrum, from in[0] in its layout. */
SHARED_INLINE number TYPED(load_bin)(const struct element_job *job, struct place bin) {
    const struct spectrum_form *form = &job->with.repack.form;
    if (job->with.repack.from == IMDFT_LAYOUT_CCS)
        return TYPED(load_ccs)(&job->in[0], form, bin);
    if (bin.at[AXIS_ROW] < job->in[0].size[AXIS_ROW] && bin.at[AXIS_COL] < job->in[0].size[AXIS_COL])
        return TYPED(load)(&job->in[0], bin);
    number mirrored = TYPED(load)(&job->in[0], mirror_bin(form, bin));
    return TYPED(make)(mirrored.re, -mirrored.im);
}

SHARED_INLINE number TYPED(rule_repack)(const struct element_job *job, struct place place) {
    bool is_imaginary = false;
    if (job->with.repack.to == IMDFT_LAYOUT_CCS)
        place = ccs_bin_of_slot(&job->with.repack.form, place, &is_imaginary);
    number value = TYPED(load_bin)(job, place);
    return is_imaginary ? TYPED(make)(value.im, 0) : value;
}

SHARED_INLINE number TYPED(rule_magnitude)(const struct element_job *job, struct place place) {
    number value = TYPED(load)(&job->in[0], place);
    return TYPED(make)(MATH(hypot)(value.re, value.im), 0);
}

SHARED_INLINE number TYPED(rule_log_magnitude)(const struct element_job *job, struct place place) {
    return TYPED(make)(MATH(log1p)(TYPED(rule_magnitude)(job, place).re), 0);
}

SHARED_INLINE number TYPED(rule_phase)(const struct element_job *job, struct place place) {
    number value = TYPED(load)(&job->in[0], place);
    return TYPED(make)(MATH(atan2)(value.im, value.re), 0);
}
