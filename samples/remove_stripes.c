/* Removes periodic noise with a notch. Writes striped.png and unstriped.png. */
#include "test_card.h"

int main(void) {
    imdft_ctx *ctx = NULL;
    imdft_mat clean = {0}, striped = {0}, restored = {0};
    must(imdft_ctx_create("auto", &ctx));
    draw_test_card(&clean, 240, 321);

    /* In cycles per pixel. For a real picture, `imdft spectrum --peaks` finds them. */
    imdft_notch notch = {.fy = 0.083, .fx = -0.171, .radius = 0.008};
    const double turn = 2 * acos(-1);
    must(imdft_copy(ctx, &clean, &striped));
    for (int y = 0; y < striped.rows; y++)
        for (int x = 0; x < striped.cols; x++)
            row_of(&striped, y)[x] += (float)(40 * sin(turn * (notch.fy * y + notch.fx * x)));

    must(imdft_filter(ctx, &striped, &restored, &(imdft_filter_options){.notches = &notch, .notch_count = 1}));

    double before = rms_difference(ctx, &striped, &clean), after = rms_difference(ctx, &restored, &clean);
    printf("the error fell from %.1f to %.1f grey levels\n", before, after);
    save_as_bytes(ctx, "striped.png", &striped);
    save_as_bytes(ctx, "unstriped.png", &restored);

    imdft_mat_release(&clean);
    imdft_mat_release(&striped);
    imdft_mat_release(&restored);
    imdft_ctx_destroy(ctx);
    return after < before / 10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
