#include "cli/shell.h"
#include "reference/reference.h"

static const struct {
    const char *words;
    imdft_dft_options options;
    const char *back; /* the options that undo it */
} cases[] = {
    {"", {.axes = IMDFT_AXES_2D}, "--cols 7 --scale n"},
    {"--layout full --scale sqrt",
     {.layout = IMDFT_LAYOUT_FULL, .scale = IMDFT_SCALE_SQRT_N},
     "--layout full --scale sqrt"},
    {"--layout ccs --axes rows --scale n",
     {.layout = IMDFT_LAYOUT_CCS, .axes = IMDFT_AXES_ROWS, .scale = IMDFT_SCALE_N},
     "--layout ccs --axes rows"},
    {"--axes cols", {.axes = IMDFT_AXES_COLS}, "--axes cols --rows 5 --scale n"},
    {"--axes 3d", {.axes = IMDFT_AXES_3D}, "--axes 3d --cols 7 --scale n"},
    {"--axes 3d --planes 4 --rows 8 --cols 6", {.axes = IMDFT_AXES_3D, .planes = 4, .rows = 8, .cols = 6}, NULL},
    {"--nonzero-rows 2", {.nonzero_rows = 2}, NULL},
};

TEST_TABLE(dft_and_back, ON_CPU, COUNT_OF(cases)) {
    enter_new_folder();
    struct values volume = values_random((struct shape){3, 5, 7, 1, IMDFT_F32}, 1);
    REQUIRE_OK(imdft_write("in.npy", guarded_input(volume, PLACE_DENSE), &(imdft_write_options){.stack = 1}));
    const char *stack = cases[_i].options.axes == IMDFT_AXES_3D ? "" : "--stack";
    char line[200];
    snprintf(line, sizeof line, "imdft dft in.npy out.npy %s %s", cases[_i].words, stack);
    shell_ok(line);
    expect_relative_l2(stack_values("out.npy"), reference_dft(volume, &cases[_i].options, FORWARD), 2e-6);
    if (!cases[_i].back)
        return;
    snprintf(line, sizeof line, "imdft idft out.npy back.npy --real %s %s", cases[_i].back, stack);
    shell_ok(line);
    expect_relative_l2(stack_values("back.npy"), volume, 2e-6);
}

TEST(complex_inverse_and_double_precision, ON_CPU) {
    enter_new_folder();
    struct values image = values_random(image_shape(6, 9, IMDFT_U8), 1);
    put_values("in.png", image);
    shell_ok("imdft dft in.png wide.npy --type f64; imdft idft wide.npy back.npy");
    struct values spectrum = reference_dft(values_as(image, IMDFT_F64), &(imdft_dft_options){0}, FORWARD);
    expect_relative_l2(file_values("wide.npy"), spectrum, 1e-13);
    expect_relative_l2(file_values("back.npy"), reference_dft(spectrum, &(imdft_dft_options){0}, INVERSE), 1e-13);
    shell_fails("imdft idft wide.npy back.npy --real", 1, "8 or 9 (--cols");
}

TEST(mul_takes_mixed_precisions, ON_CPU) {
    enter_new_folder();
    struct values a = values_random(image_shape(4, 5, IMDFT_CF32), 1),
                  b = values_random(image_shape(4, 5, IMDFT_CF64), 2);
    put_values("a.npy", a);
    put_values("b.npy", b);
    shell_ok("imdft mul a.npy b.npy out.npy --conj --scale -2.5");
    expect_relative_l2(file_values("out.npy"), reference_product(values_as(a, IMDFT_CF64), b, true, -2.5), 1e-13);
}

TEST(convolution_by_hand_in_ccs, ON_EVERY_BACKEND) {
    enter_new_folder();
    ck_assert_str_eq(shell_ok("echo 1 2 3 4 >a.txt; echo 1 10 >b.txt\n"
                              "for name in a b; do imdft dft $name.txt $name.npy --cols 5 --layout ccs; done\n"
                              "imdft mul a.npy b.npy c.npy --layout ccs\n"
                              "imdft idft c.npy c.txt --real --layout ccs --scale n --type u8; cat c.txt"),
                     "1 12 23 34 40\n");
}
