#include "spectral/scene.h"

#include <math.h>

/* Discs also lie this far outside, to move into view. */
enum { SURROUND = 100, PIXELS_PER_DISC = 300 };

static void add_disc(struct values picture, double row, double col, double radius, double height, double softness) {
    double reach = radius + softness;
    for (int y = (int)fmax(row - reach, 0); y < picture.shape.rows && y <= row + reach; y++) {
        for (int x = (int)fmax(col - reach, 0); x < picture.shape.cols && x <= col + reach; x++) {
            double distance = sqrt((y - row) * (y - row) + (x - col) * (x - col));
            double t = fmin(fmax((reach - distance) / (2 * softness), 0), 1);
            *values_pixel(picture, y, x) += height * t * t * (3 - 2 * t);
        }
    }
}

struct values scene_draw(struct scene scene, int rows, int cols) {
    struct values picture = values_zero(image_shape(rows, cols, IMDFT_F64));
    FOR_EACH_POSITION(at, picture.shape)
        *values_at(picture, at) = 90 + 30 * (at.row - scene.down) / rows + 50 * (at.col - scene.across) / cols;
    struct random random = {scene.seed};
    for (int i = 0; i < (rows + 2 * SURROUND) * (cols + 2 * SURROUND) / PIXELS_PER_DISC; i++) {
        double row = random_real(&random, -SURROUND, rows + SURROUND) + scene.down;
        double col = random_real(&random, -SURROUND, cols + SURROUND) + scene.across;
        double radius = scene.softness + exp(random_real(&random, 0, 3));
        add_disc(picture, row, col, radius, random_real(&random, -30, 30), scene.softness);
    }
    return picture;
}

struct values scene_expose(struct values values, double gain, double offset, double noise, uint64_t seed) {
    struct random random = {seed};
    for (size_t i = 0; i < values_count(values); i++)
        values.data[i] = values.data[i] * gain + offset + noise * sqrt(3) * random_real(&random, -1, 1);
    return values;
}

double scene_edge_error(struct values got, struct values wanted, int width) {
    struct shape shape = wanted.shape;
    double squares = 0, count = 0;
    FOR_EACH_POSITION(at, shape) {
        if (at.row >= width && at.row < shape.rows - width && at.col >= width && at.col < shape.cols - width)
            continue;
        squares += pow(*values_at(got, at) - *values_at(wanted, at), 2);
        count++;
    }
    return sqrt(squares / count);
}
