#include <imdft/imdft.h>
#include <math.h>
#include <stdio.h>

/* Also a name inside the library, which must not clash with it. */
int host_allocate = 1;

int main(void) {
    float pixels[] = {1, 2, 3}, weights[] = {1, 10}, result[4];
    const float expected[] = {1, 12, 23, 30};
    imdft_mat image = {.data = pixels, .rows = 1, .cols = 3, .type = IMDFT_F32};
    imdft_mat kernel = {.data = weights, .rows = 1, .cols = 2, .type = IMDFT_F32};
    imdft_mat dst = {.data = result, .rows = 1, .cols = 4, .type = IMDFT_F32};
    imdft_convolve_options options = {.mode = IMDFT_MODE_FULL};

    imdft_ctx *ctx = NULL;
    imdft_status status = imdft_ctx_create("auto", &ctx);
    if (status == IMDFT_OK)
        status = imdft_convolve(ctx, &image, &kernel, &dst, &options);
    imdft_ctx_destroy(ctx);
    if (status != IMDFT_OK) {
        fprintf(stderr, "%s\n", imdft_last_error());
        return 1;
    }
    for (int i = 0; i < 4; i++) {
        if (!(fabsf(result[i] - expected[i]) < 1e-4F)) {
            fprintf(stderr, "pixel %d is %g, not %g\n", i, result[i], expected[i]);
            return 1;
        }
    }
    return 0;
}
