/* Blurs the image file IN with a disk 51 pixels wide and writes OUT, on a GPU if there is one. */
#include <imdft/imdft.h>
#include <stdio.h>

int main(int argc, char **argv) {
    imdft_ctx *ctx = NULL;
    imdft_mat image = {0}, kernel = {0};
    int failed = argc != 3 || imdft_ctx_create("auto", &ctx) || imdft_read(argv[1], &image, NULL) ||
                 imdft_kernel_disk(&kernel, 25) ||
                 imdft_convolve(ctx, &image, &kernel, &image, &(imdft_convolve_options){.type = image.type}) ||
                 imdft_write(argv[2], &image, NULL);
    if (failed)
        fprintf(stderr, "%s\n", argc != 3 ? "usage: first_convolution IN OUT" : imdft_last_error());
    imdft_mat_release(&image);
    imdft_mat_release(&kernel);
    imdft_ctx_destroy(ctx);
    return failed;
}
