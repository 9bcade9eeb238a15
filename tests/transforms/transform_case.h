/* One transform of seeded noise, held to the documented accuracy. */
#ifndef IMDFT_TESTS_TRANSFORM_CASE_H
#define IMDFT_TESTS_TRANSFORM_CASE_H

#include "reference/reference.h"
#include "support/support.h"

enum transform_call { CALL_DFT, CALL_IDFT, CALL_IDFT_REAL };

struct transform_case {
    enum transform_call call;
    struct shape shape; /* of the source; for CALL_IDFT_REAL, of the real result */
    imdft_dft_options options;
    int src_place, dst_place;
};

/* A case with its input and its right answer. What the call must not read is NaN. */
struct transform_data {
    struct transform_case given;
    struct values src, wanted;
};

/* For CALL_IDFT_REAL it sets the sizes in the options, and HALF and FULL spectra have no symmetry. */
struct transform_data transform_prepare(struct transform_case given);

imdft_status transform_call(imdft_ctx *ctx, const struct transform_case *given, const imdft_mat *src, imdft_mat *dst);
void transform_expect(const struct transform_data *data, struct values got);

/* Into a guarded dst, checking that the source stays as it was unless the options give it up. */
void check_transform(struct transform_case given);

/* How many of imdft_layout's values, from the first. */
enum layouts { ONLY_HALF = 1, HALF_AND_FULL, EVERY_LAYOUT };

static inline enum layouts layouts_for(imdft_axes axes) {
    return axes == IMDFT_AXES_3D ? HALF_AND_FULL : EVERY_LAYOUT;
}

/* The forward transform of real data and its inverse in each of those layouts, and one complex transform. */
void check_transform_kinds(struct transform_case given, enum layouts layouts);

#endif
