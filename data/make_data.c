/* Writes the sample images and kernels into the current folder. */
#include "scene.h"
#include <imdft/imdft.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(imdft_status status) {
    if (status != IMDFT_OK) {
        fprintf(stderr, "%s\n", imdft_last_error());
        exit(EXIT_FAILURE);
    }
}

static void save_as_u8(imdft_ctx *ctx, const char *name, const imdft_mat *image) {
    imdft_mat rounded = {0};
    check(imdft_convert(ctx, image, &rounded, IMDFT_U8, 1, 0));
    check(imdft_write(name, &rounded, NULL));
    imdft_mat_release(&rounded);
}

/* Each pixel is the mean of a small grid of samples. */
static void render(imdft_mat *image, double top, double left, int rows, int cols) {
    enum { GRID = 4, SAMPLES = GRID * GRID };
    check(imdft_mat_create(NULL, image, rows, cols, IMDFT_F64, 3));
    double *pixel = image->data;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++, pixel += 3) {
            pixel[0] = pixel[1] = pixel[2] = 0;
            for (int y = 0; y < GRID; y++) {
                for (int x = 0; x < GRID; x++) {
                    struct colour colour = scene_at(top + row + (y + 0.5) / GRID, left + col + (x + 0.5) / GRID);
                    pixel[0] += colour.red / SAMPLES;
                    pixel[1] += colour.green / SAMPLES;
                    pixel[2] += colour.blue / SAMPLES;
                }
            }
        }
    }
}

/* Two waves, as from electrical interference, over a slightly faded copy so that little is clipped. */
static void add_stripes(const imdft_mat *image) {
    double *value = image->data;
    for (int row = 0; row < image->rows; row++) {
        for (int col = 0; col < image->cols; col++) {
            double wave =
                22 * cos(2 * M_PI * (0.06 * row + 0.11 * col)) + 12 * cos(2 * M_PI * (0.17 * row - 0.08 * col));
            for (int channel = 0; channel < 3; channel++, value++)
                *value = 20 + 0.82 * *value + wave;
        }
    }
}

/* As a camera would see it: the blur brings in light from outside the frame. */
static void render_shaken(imdft_ctx *ctx, imdft_mat *image) {
    imdft_mat kernel = {0};
    check(imdft_kernel_motion(&kernel, 21, 30));
    int above = kernel.rows / 2, beside = kernel.cols / 2;
    render(image, -above, -beside, SCENE_ROWS + 2 * above, SCENE_COLS + 2 * beside);
    check(imdft_convolve(ctx, image, &kernel, image, &(imdft_convolve_options){.mode = IMDFT_MODE_VALID}));
    imdft_mat_release(&kernel);
}

static void make_images(imdft_ctx *ctx) {
    imdft_mat image = {0};
    render(&image, 0, 0, SCENE_ROWS, SCENE_COLS);
    save_as_u8(ctx, "lake.png", &image);
    add_stripes(&image);
    save_as_u8(ctx, "lake_striped.png", &image);
    render(&image, -3.25, 7.5, SCENE_ROWS, SCENE_COLS);
    save_as_u8(ctx, "lake_shifted.png", &image);
    render_shaken(ctx, &image);
    save_as_u8(ctx, "lake_shaken.png", &image);
    render(&image, 190, 140, 76, 62);
    save_as_u8(ctx, "boat.png", &image);
    imdft_mat_release(&image);
}

/* The opening of a lens with six blades. */
static void make_hexagon(void) {
    enum { RADIUS = 8, SIDE = 2 * RADIUS + 1 };
    uint8_t weights[SIDE][SIDE];
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            double outside = fmax(abs(y), (abs(y) + sqrt(3) * abs(x)) / 2) - RADIUS * sqrt(3) / 2;
            weights[y + RADIUS][x + RADIUS] = (uint8_t)lround(255 * fmin(1, fmax(0, 0.5 - outside)));
        }
    }
    check(
        imdft_write("hexagon.png", &(imdft_mat){.data = weights, .rows = SIDE, .cols = SIDE, .type = IMDFT_U8}, NULL));
}

static void save_3x3(const char *name, double weights[9]) {
    check(imdft_write(name, &(imdft_mat){.data = weights, .rows = 3, .cols = 3, .type = IMDFT_F64}, NULL));
}

int main(void) {
    imdft_ctx *ctx = NULL;
    check(imdft_ctx_create("cpu", &ctx));
    make_images(ctx);
    imdft_ctx_destroy(ctx);
    make_hexagon();
    save_3x3("sobel.txt", (double[]){-1, 0, 1, -2, 0, 2, -1, 0, 1});
    save_3x3("sharpen.csv", (double[]){0, -0.5, 0, -0.5, 3, -0.5, 0, -0.5, 0});
    return EXIT_SUCCESS;
}
