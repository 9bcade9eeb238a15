/* Where cv::dft's packed layout keeps each bin. A line of n reals holds Re 0, Re 1, Im 1, Re 2, ...; in 2D the
 * purely real columns (0, and the last of an even width) are packed the same way downwards. */
#ifndef IMDFT_CORE_RULES_CCS_H
#define IMDFT_CORE_RULES_CCS_H

#include "core/element_job.h"
#include "core/problems.h"

SHARED_INLINE bool bin_is_own_mirror(int64_t bin, int64_t size) {
    return bin == 0 || 2 * bin == size;
}

/* The bin whose conjugate this one is, in the spectrum of real data. */
SHARED_INLINE struct place mirror_bin(const struct spectrum_form *form, struct place bin) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (has_axis(form->axes, axis) && bin.at[axis] != 0)
            bin.at[axis] = form->size[axis] - bin.at[axis];
    return bin;
}

SHARED_INLINE bool ccs_packs_column(const struct spectrum_form *form, int64_t col_bin) {
    return has_axis(form->axes, AXIS_ROW) &&
           (!has_axis(form->axes, AXIS_COL) || bin_is_own_mirror(col_bin, form->size[AXIS_COL]));
}

/* The bin that a slot holds a part of. */
SHARED_INLINE struct place ccs_bin_of_slot(const struct spectrum_form *form, struct place slot, bool *is_imaginary) {
    struct place bin = slot;
    if (has_axis(form->axes, AXIS_COL))
        bin.at[AXIS_COL] = (slot.at[AXIS_COL] + 1) / 2;
    int64_t along = slot.at[AXIS_COL];
    if (ccs_packs_column(form, bin.at[AXIS_COL])) {
        along = slot.at[AXIS_ROW];
        bin.at[AXIS_ROW] = (along + 1) / 2;
    }
    *is_imaginary = along != 0 && along % 2 == 0;
    return bin;
}

struct ccs_slots {
    struct place re, im;
    int im_sign; /* 0 for a real bin, which has no second slot */
};

/* The slots of any bin of the full spectrum. */
SHARED_INLINE struct ccs_slots ccs_slots_of_bin(const struct spectrum_form *form, struct place bin) {
    bool downwards = ccs_packs_column(form, bin.at[AXIS_COL]);
    int64_t size = downwards ? form->size[AXIS_ROW] : form->size[AXIS_COL];
    int64_t along = downwards ? bin.at[AXIS_ROW] : bin.at[AXIS_COL];
    int im_sign = bin_is_own_mirror(along, size) ? 0 : 2 * along > size ? -1 : 1;
    if (im_sign < 0)
        bin = mirror_bin(form, bin);
    if (has_axis(form->axes, AXIS_COL))
        bin.at[AXIS_COL] = max64(2 * bin.at[AXIS_COL] - 1, 0);
    if (downwards)
        bin.at[AXIS_ROW] = max64(2 * bin.at[AXIS_ROW] - 1, 0);
    struct ccs_slots slots = {bin, bin, im_sign};
    slots.im.at[AXIS_ROW] += downwards;
    slots.im.at[AXIS_COL] += !downwards;
    return slots;
}

#endif
