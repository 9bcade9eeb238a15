#include "scene.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static const double SHORE = 212, SUN_Y = 128, SUN_X = 318, SUN_RADIUS = 27;
static const double BOAT_Y = 262, BOAT_X = 168;

static struct colour mix(struct colour from, struct colour to, double amount) {
    amount = fmin(1, fmax(0, amount));
    return (struct colour){from.red + (to.red - from.red) * amount, from.green + (to.green - from.green) * amount,
                           from.blue + (to.blue - from.blue) * amount};
}

/* From 0 to 1, the same on every machine. */
static double chance(double a, double b) {
    uint32_t bits = (uint32_t)(int)a * 0x9E3779B1U + (uint32_t)(int)b * 0x85EBCA77U + 1;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits >> 8) / 16777216.0;
}

/* A jagged line from -1 to 1, with finer and finer detail. */
static double jagged(double x, int seed) {
    double height = 0;
    for (int octave = 0; octave < 6; octave++) {
        double place = ldexp(x, octave), left = floor(place), part = place - left;
        double value = chance(left, seed * 8 + octave) * (1 - part) + chance(left + 1, seed * 8 + octave) * part;
        height += ldexp(value - 0.5, -octave);
    }
    return height;
}

static double starlight(double y, double x) {
    enum { CELL = 20 };
    double row = floor(y / CELL), col = floor(x / CELL);
    double distance = hypot(y - CELL * (row + 0.15 + 0.7 * chance(row, col + 100)),
                            x - CELL * (col + 0.15 + 0.7 * chance(row, col + 200)));
    double radius = 0.4 + 1.2 * pow(chance(row, col + 300), 4);
    return distance < radius ? 1.2 - y / 90 : 0;
}

static struct colour sky(double y, double x) {
    static const struct colour night = {16, 24, 70}, violet = {104, 62, 134}, rose = {232, 112, 112},
                               amber = {255, 196, 116}, sun = {255, 246, 214}, star = {255, 255, 255};
    struct colour colour = mix(mix(mix(night, violet, y / 80), rose, (y - 62) / 75), amber, (y - 122) / 55);
    double distance = hypot(y - SUN_Y, x - SUN_X);
    colour = mix(mix(colour, amber, 1.25 * exp(-distance / 55)), star, starlight(y, x));
    return distance < SUN_RADIUS ? sun : colour;
}

/* Pines with tiers of branches, tall at the sides of the picture and absent in its middle. */
static bool is_pine(double y, double x) {
    enum { SPACING = 13 };
    for (int neighbour = -2; neighbour <= 2; neighbour++) {
        double index = floor(x / SPACING) + neighbour;
        double trunk = SPACING * (index + chance(index, 50));
        double height = fmin(95, (fabs(trunk - 250) - 110) * 0.7) * (0.55 + 0.45 * chance(index, 51));
        double depth = y - (SHORE - height);
        if (height > 8 && depth > 0 && fabs(x - trunk) < depth * (0.12 + 0.012 * fmod(depth, 7)))
            return true;
    }
    return false;
}

static struct colour above_water(double y, double x) {
    static const struct {
        double level, height, width;
        struct colour colour;
    } ranges[] = {{150, 52, 95, {168, 92, 132}}, {174, 40, 80, {104, 62, 122}}, {197, 24, 65, {56, 42, 96}}};
    static const struct colour haze = {240, 150, 130}, pine = {14, 18, 44};
    if (is_pine(y, x))
        return pine;
    for (int i = 2; i >= 0; i--) {
        double depth = y - ranges[i].level - ranges[i].height * jagged(x / ranges[i].width, i + 4);
        if (depth > 0)
            return mix(ranges[i].colour, haze, depth / 150);
    }
    return sky(y, x);
}

/* y and x count from the foot of the mast. */
static bool paint_boat(double y, double x, struct colour *colour) {
    static const struct colour hull = {22, 20, 48}, mainsail = {255, 238, 214}, jib = {236, 84, 70};
    double fall = (y + 66) / 56; /* 0 at the masthead, 1 at the boom */
    bool is_hull = y > -7 && y < 0 && x > -24 + (y + 7) * 1.3 && x < 30 - (y + 7) * 0.6;
    if (is_hull || (fabs(x) < 0.7 && y > -68 && y < 0))
        *colour = hull;
    else if (fall > 0 && fall < 1 && x > 1.5 && x < 1.5 + 27 * pow(fall, 0.75))
        *colour = mainsail;
    else if (fall > 0.12 && fall < 1 && x < -2 && x > -2 - 24 * (fall - 0.12))
        *colour = jib;
    else
        return false;
    return true;
}

struct colour scene_at(double y, double x) {
    static const struct colour deep = {18, 28, 72};
    struct colour colour;
    if (paint_boat(y - BOAT_Y, x - BOAT_X, &colour))
        return colour;
    if (y < SHORE)
        return above_water(y, x);
    double depth = y - SHORE;
    double ripple = jagged(14 * log(6 + depth) + 0.5 * sin(x / 37), 9) * (1 + depth / 9);
    if (y < BOAT_Y || !paint_boat((BOAT_Y - y) * 1.3, x - BOAT_X + ripple / 2, &colour))
        colour = above_water(SHORE - depth * 1.15, x + ripple);
    struct colour tinted = {colour.red * 0.92, colour.green * 0.8, colour.blue * 0.8};
    return mix(tinted, deep, 0.04 + depth / 520);
}
