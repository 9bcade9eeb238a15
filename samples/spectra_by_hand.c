/* Convolution by hand: transform, multiply the spectra, and transform back, on a view of odd width. */
#include "test_card.h"

int main(void) {
    imdft_ctx *ctx = NULL;
    imdft_mat card = {0}, image = {0}, view = {0}, kernel = {0};
    must(imdft_ctx_create("auto", &ctx));
    draw_test_card(&card, 200, 300);
    must(imdft_upload(ctx, &card, &image));
    must(imdft_mat_roi(&image, &view, 11, 17, 100, 129)); /* no copy */
    must(imdft_kernel_disk(&kernel, 3));
    must(imdft_convert(ctx, &kernel, &kernel, IMDFT_F32, 1, 0)); /* spectra multiply in one precision */

    /* Pad both to the size of the full convolution, or it wraps round. That is 106 x 135. */
    imdft_dft_options size = {.rows = view.rows + kernel.rows - 1, .cols = view.cols + kernel.cols - 1};
    imdft_mat spectrum = {0}, kernel_spectrum = {0}, by_hand = {0};
    must(imdft_dft(ctx, &view, &spectrum, &size));
    must(imdft_dft(ctx, &kernel, &kernel_spectrum, &size));
    must(imdft_mul_spectrums(ctx, &spectrum, &kernel_spectrum, &spectrum, NULL));

    /* The half spectrum has 68 columns for a width of 134 or 135, so the inverse is told which. */
    size.scale = IMDFT_SCALE_N;
    must(imdft_idft_real(ctx, &spectrum, &by_hand, &size));

    imdft_mat direct = {0};
    imdft_convolve_options options = {.mode = IMDFT_MODE_FULL, .method = IMDFT_METHOD_DIRECT};
    must(imdft_convolve(ctx, &view, &kernel, &direct, &options));
    double error = rms_difference(ctx, &by_hand, &direct);
    printf("%dx%d from a %dx%d spectrum, within %.1g of direct sums\n", by_hand.rows, by_hand.cols, spectrum.rows,
           spectrum.cols, error);

    imdft_mat *all[] = {&card, &image, &view, &kernel, &spectrum, &kernel_spectrum, &by_hand, &direct};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        imdft_mat_release(all[i]);
    imdft_ctx_destroy(ctx);
    return error < 1e-3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
