/* Undoes motion blur in two ways. Writes blurred.png, wiener.png and richardson_lucy.png. */
#include "test_card.h"

int main(void) {
    imdft_ctx *ctx = NULL;
    imdft_mat sharp = {0}, kernel = {0}, blurred = {0}, restored = {0};
    must(imdft_ctx_create("auto", &ctx));
    draw_test_card(&sharp, 240, 321);
    must(imdft_kernel_motion(&kernel, 21, 30));
    must(imdft_convolve(ctx, &sharp, &kernel, &blurred, &(imdft_convolve_options){.type = IMDFT_U8}));
    must(imdft_write("blurred.png", &blurred, NULL));
    double before = rms_difference(ctx, &blurred, &sharp);

    /* The only noise here is from rounding to 8 bits. A photograph wants about 0.01. */
    must(imdft_wiener(ctx, &blurred, &kernel, &restored, 0.002, NULL));
    save_as_bytes(ctx, "wiener.png", &restored);
    double wiener = rms_difference(ctx, &restored, &sharp);

    must(imdft_richardson_lucy(ctx, &blurred, &kernel, &restored, 50, NULL));
    save_as_bytes(ctx, "richardson_lucy.png", &restored);
    double richardson_lucy = rms_difference(ctx, &restored, &sharp);

    printf("error in grey levels: blurred %.1f, Wiener %.1f, Richardson-Lucy %.1f\n", before, wiener, richardson_lucy);
    imdft_mat_release(&sharp);
    imdft_mat_release(&kernel);
    imdft_mat_release(&blurred);
    imdft_mat_release(&restored);
    imdft_ctx_destroy(ctx);
    return fmax(wiener, richardson_lucy) < 0.6 * before ? EXIT_SUCCESS : EXIT_FAILURE;
}
