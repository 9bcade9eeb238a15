/* PNG, through libpng's classic interface: the simplified one applies gamma. */
#include "core/memory.h"
#include "io/formats.h"
#include "io/samples.h"
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* Deflate never shrinks data by more than this. */
enum { BEST_DEFLATE_RATIO = 1032 };

/* Photographs come out a few percent larger than at the default of 6, in much less time. */
enum { COMPRESSION_LEVEL = 3 };

/* One use of libpng, and what its callbacks share. */
struct codec {
    png_structp png;
    png_infop info;
    const char *path;
    const struct input *input;
    size_t position;
    struct output *output;
    bool out_of_memory;
};

static png_voidp allocate(png_structp png, png_alloc_size_t bytes) {
    void *memory = host_allocate(bytes);
    if (!memory)
        ((struct codec *)png_get_mem_ptr(png))->out_of_memory = true;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static void stop(png_structp png, png_const_charp message) {
    const struct codec *codec = png_get_error_ptr(png);
    if (!codec->out_of_memory)
        record_file_error(codec->path, "%s: %s", codec->input ? "damaged PNG" : "libpng", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void lift_size_limits(png_structp png) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
}

/* ---- Reading ---- */

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    struct codec *codec = png_get_io_ptr(png);
    if (count > codec->input->size - codec->position)
        png_error(png, "the file is truncated");
    memcpy(bytes, codec->input->bytes + codec->position, count);
    codec->position += count;
}

/* Worked out by hand because png_read_update_info, which would tell, already allocates by the header's width. */
static imdft_status expanded_shape(const struct codec *codec, struct shape *shape) {
    png_structp png = codec->png;
    png_infop info = codec->info;
    int colour = png_get_color_type(png, info);
    int depth = png_get_bit_depth(png, info);
    bool has_alpha = (colour & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    uint64_t sizes[AXIS_COUNT] = {1, png_get_image_height(png, info), png_get_image_width(png, info),
                                  (colour & PNG_COLOR_MASK_COLOR ? 3U : 1U) + has_alpha};
    TRY(input_shape(codec->input, sizes, depth == 16 ? IMDFT_U16 : IMDFT_U8, shape));
    TRY(input_check_limit(codec->input, *shape));
    double stored_bytes = (double)shape->rows * (double)png_get_rowbytes(png, info);
    return input_check_holds(codec->input, codec->position, stored_bytes / BEST_DEFLATE_RATIO);
}

static imdft_status read_image(struct codec *codec, imdft_mat *mat) {
    png_structp png = codec->png;
    png_set_read_fn(png, codec, read_bytes);
    lift_size_limits(png);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips all but pixels, palette and tRNS */
    png_read_info(png, codec->info);
    struct shape shape;
    TRY(expanded_shape(codec, &shape));

    png_set_expand(png);
    if (!HOST_IS_BIG_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, codec->info);
    TRY(input_allocate(codec->input, shape, mat));
    if (png_get_rowbytes(png, codec->info) != mat_row_bytes(mat))
        png_error(png, "its chunks disagree about transparency");
    for (int pass = 0; pass < passes; pass++)
        for (int row = 0; row < shape.rows; row++)
            png_read_row(png, mat_row(mat, row), NULL);
    png_read_end(png, NULL);
    return IMDFT_OK;
}

static imdft_status guarded_read(struct codec *codec, imdft_mat *mat) {
    if (setjmp(png_jmpbuf(codec->png)))
        return IMDFT_ERROR_FORMAT;
    return read_image(codec, mat);
}

imdft_status read_png(const struct input *input, struct decoded *decoded) {
    struct codec codec = {.path = input->path, .input = input};
    codec.png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &codec, stop, ignore_warning, &codec, allocate, release);
    codec.info = png_create_info_struct(codec.png);
    imdft_status status = codec.info ? guarded_read(&codec, &decoded->mat) : IMDFT_ERROR_MEMORY;
    png_destroy_read_struct(&codec.png, &codec.info, NULL);
    return codec.out_of_memory ? IMDFT_ERROR_MEMORY : status;
}

/* ---- Writing ---- */

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    struct codec *codec = png_get_io_ptr(png);
    output_write(codec->output, bytes, count);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static imdft_status write_image(struct codec *codec, const imdft_mat *src) {
    static const int colours[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                  PNG_COLOR_TYPE_RGB_ALPHA};
    png_structp png = codec->png;
    png_set_write_fn(png, codec, write_bytes, flush_nothing);
    lift_size_limits(png);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, codec->info, (png_uint_32)src->cols, (png_uint_32)src->rows, src->type == IMDFT_U16 ? 16 : 8,
                 colours[src->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, codec->info);
    if (!HOST_IS_BIG_ENDIAN)
        png_set_swap(png);
    for (int row = 0; row < src->rows; row++) {
        png_write_row(png, mat_row(src, row));
        TRY(output_check(codec->output));
    }
    png_write_end(png, NULL);
    return IMDFT_OK;
}

static imdft_status guarded_write(struct codec *codec, const imdft_mat *src) {
    if (setjmp(png_jmpbuf(codec->png)))
        return IMDFT_ERROR_FORMAT;
    return write_image(codec, src);
}

imdft_status write_png(struct output *output, const imdft_mat *src, const imdft_write_options *options) {
    (void)options;
    struct codec codec = {.path = output->path, .output = output};
    codec.png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &codec, stop, ignore_warning, &codec, allocate, release);
    codec.info = png_create_info_struct(codec.png);
    imdft_status status = codec.info ? guarded_write(&codec, src) : IMDFT_ERROR_MEMORY;
    png_destroy_write_struct(&codec.png, &codec.info);
    return codec.out_of_memory ? IMDFT_ERROR_MEMORY : status;
}
