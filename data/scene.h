/* A lake at dusk, as a function of position. */
#ifndef IMDFT_DATA_SCENE_H
#define IMDFT_DATA_SCENE_H

enum { SCENE_ROWS = 320, SCENE_COLS = 480 };

/* Each from 0 to 255. */
struct colour {
    double red, green, blue;
};

/* Defined outside the frame too. */
struct colour scene_at(double y, double x);

#endif
