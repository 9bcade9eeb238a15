/* Pictures that are known at every real position, so that a shifted one needs no interpolation. */
#ifndef IMDFT_TESTS_SPECTRAL_SCENE_H
#define IMDFT_TESTS_SPECTRAL_SCENE_H

#include "support/support.h"

/* Overlapping discs of many sizes on a slope, mostly between 0 and 255. */
struct scene {
    uint64_t seed;
    double softness;     /* half the width of a disc's edge, in pixels */
    double down, across; /* how far the content has moved */
};

/* One F64 plane and channel. */
struct values scene_draw(struct scene scene, int rows, int cols);

/* `values` * gain + offset + uniform noise of this standard deviation, in place. */
struct values scene_expose(struct values values, double gain, double offset, double noise, uint64_t seed);

/* The root mean square of the difference, within `width` pixels of an edge. */
double scene_edge_error(struct values got, struct values wanted, int width);

#endif
