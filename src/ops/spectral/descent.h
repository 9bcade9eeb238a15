/* Conjugate gradients: finds the least of a quadratic function, for each plane and channel on its own. */
#ifndef IMDFT_OPS_SPECTRAL_DESCENT_H
#define IMDFT_OPS_SPECTRAL_DESCENT_H

#include "ops/spectral/steps.h"

struct descent {
    imdft_mat point, slope; /* a first guess and the function's gradient there; both are updated */
    /* How the slope changes for a step of `direction`. Its temporaries are given back after each step. */
    imdft_status (*find_change)(struct call *call, void *function, const imdft_mat *direction, imdft_mat *change);
    void *function;
    int steps; /* fixed, as a test for convergence would have to wait */
};

imdft_status descend(struct call *call, const struct descent *descent);

#endif
