/* Matrices on the back end under test, with guard bytes before, after and between their rows. The guards, and an
 * output's elements, read as NaN. They wrap memory of the tests' own, so the library cannot reallocate them. */
#ifndef IMDFT_TESTS_GUARDED_H
#define IMDFT_TESTS_GUARDED_H

#include "support/values.h"

enum {
    PLACE_DENSE,   /* aligned and continuous */
    PLACE_PITCHED, /* every row aligned to 256 bytes, with a gap after it */
    PLACE_ODD,     /* starts one element in; an odd number of elements between rows, and a gap between planes */
    PLACE_SHIFTED, /* continuous, but starts one real value in: half an element, if complex */
    PLACE_COUNT,
    ON_HOST = 8 /* add to one of those for host memory on any back end */
};

imdft_mat *guarded_input(struct values values, int place);
imdft_mat *guarded_output(struct shape shape, int place);

/* The rest take only what those two gave. */

/* The contents, with a failure if any guard byte has changed. */
struct values guarded_result(const imdft_mat *mat);

/* A failure if any byte has changed since it was made or reset. */
void expect_unchanged(const imdft_mat *mat);

/* Back to its first contents. */
void guarded_reset(imdft_mat *mat);

#endif
