#include "cli/shell.h"

static const char *const subcommands[] = {"convolve",   "dft",   "idft",     "mul",     "spectrum", "filter",
                                          "deconvolve", "match", "register", "convert", "info"};

TEST_TABLE(each_has_help_with_an_example, ON_CPU, COUNT_OF(subcommands)) {
    enter_new_folder();
    char line[64], example[64];
    snprintf(line, sizeof line, "imdft %s --help", subcommands[_i]);
    snprintf(example, sizeof example, "Examples:\n  imdft %s", subcommands[_i]);
    const char *help = shell_ok(line);
    EXPECT(strstr(help, example) && strstr(help, "--device") && strstr(help, "--verbose"), "%s", help);
    EXPECT(strstr(shell_ok("imdft --help"), subcommands[_i]), "it is not in the overview");
}

TEST(version_and_devices, ON_EVERY_BACKEND) {
    enter_new_folder();
    EXPECT(strstr(shell_ok("imdft --version"), imdft_version()), "no version");
    EXPECT(strstr(shell_ok("imdft info"), imdft_ctx_device_name(test_ctx())), "the device is not listed");
}

static const char *const wrong_usages[][2] = {
    {"imdft", "Usage:"},
    {"imdft blur a b", "'blur' is not a command"},
    {"imdft dft a", "too few files"},
    {"imdft dft a b c", "too many files"},
    {"imdft dft a b --real", "dft has no option --real"},
    {"imdft dft a b --axes", "--axes needs a value"},
    {"imdft dft a b --axes --verbose", "--axes needs a value"},
    {"imdft dft a b --axes=row", "2d|rows|cols|3d"},
    {"imdft dft a b --verbose=1", "takes no value"},
    {"imdft dft a b --rows 0", "--rows is '0'"},
    {"imdft dft a b --rows 2.5", "--rows is '2.5'"},
    {"imdft dft a b --cols 4294967297", "--cols"},
    {"imdft dft a b --device gpu", "--device is 'gpu'"},
    {"imdft dft a b --max-bytes 3X", "--max-bytes"},
    {"imdft mul a b c --scale nan", "--scale"},
    {"imdft convolve a b", "needs --kernel"},
    {"imdft convolve a b --kernel gauss:2", "gaussian:SIGMA"},
    {"imdft convolve a b --kernel gaussian", "gaussian:SIGMA"},
    {"imdft convolve a b --kernel gaussian:1,5", "gaussian:SIGMA"},
    {"imdft convolve a b --kernel disk:-1", "radius is -1"},
    {"imdft convolve a b --kernel box:2.5", "box:SIZE"},
    {"imdft convolve a b --kernel motion:9", "motion:LENGTH,DEGREES"},
    {"imdft convolve a b --kernel box:3 --origin 1", "ROW,COL"},
    {"imdft convolve a b --kernel box:3 --origin 1e30,0", "whole numbers"},
    {"imdft convolve a b --kernel box:3 --border wrap --border-value 1", "--border constant"},
    {"imdft convolve a.png b.png c.png --kernel box:3", "must be a folder"},
    {"imdft convolve a.png b.png --kernel box:3 --format npy", "--format"},
    {"imdft filter a b", "needs --lowpass"},
    {"imdft filter a b --lowpass 0", "above 0"},
    {"imdft filter a b --lowpass 30", "cycles per pixel"},
    {"imdft filter a b --bandpass 0.2,0.1", "F1 < F2"},
    {"imdft filter a b --notch 0.7,0,0.1", "-0.5..0.5"},
    {"imdft filter a b --lowpass 0.1 --order 3", "butterworth"},
    {"imdft deconvolve a b --kernel box:3 --noise 0.1 --iterations 5", "different methods"},
    {"imdft spectrum a", "--peaks"},
};

TEST_TABLE(wrong_usage_exits_with_2, ON_CPU, COUNT_OF(wrong_usages)) {
    enter_new_folder();
    ck_assert_str_eq(shell_fails(wrong_usages[_i][0], 2, wrong_usages[_i][1]).out, "");
    ck_assert_int_eq(count_files(), 0);
}

static const char *const failures[][2] = {
    {"imdft info missing.png", "missing.png: No such file"},
    {"imdft info a.npy --device cuda:99", "imdft: "},
    {"imdft info a.npy --max-bytes 10", "--max-bytes"},
    {"imdft info a.npy >/dev/full", "standard output"},
    {"imdft convert a.npy old.png", "--type u8 to round and clip the values, or --normalize"},
    {"imdft convert a.npy old.png --normalize --type f32", "PNG holds u8 or u16"},
    {"imdft convert a.npy out.gif", "extension"},
    {"imdft dft a.npy old.png", "imdft spectrum"},
    {"imdft convolve a.npy old.png --kernel box:3", "--normalize"},
    {"imdft convolve a.npy out.npy --kernel missing.txt", "missing.txt: No such file"},
    {"imdft convolve a.npy out.npy --kernel box:99 --mode valid", "99x99"},
    {"imdft convolve a.npy out.npy --kernel gaussian:1e9", "16385"},
    {"echo 1 -1 | imdft convolve a.npy out.npy --kernel /dev/stdin --normalize-kernel", "sums to 0"},
    {"echo 1 nan | imdft convolve a.npy out.npy --kernel /dev/stdin", "NaN"},
    {"echo 1 inf | imdft convert /dev/stdin old.png --normalize", "infinite"},
    {"imdft mul a.npy a.npy out.npy", "CCS"},
    {"ulimit -f 1; imdft convert a.npy old.png --normalize", "too large"},
};

TEST_TABLE(failure_exits_with_1_and_writes_nothing, ON_CPU, COUNT_OF(failures)) {
    enter_new_folder();
    put_values("a.npy", values_random(image_shape(50, 60, IMDFT_F32), 1));
    put_text("old.png", "old");
    shell_fails(failures[_i][0], 1, failures[_i][1]);
    ck_assert_str_eq((const char *)file_bytes("old.png").data, "old");
    ck_assert_int_eq(count_files(), 2);
}

TEST(options_stand_anywhere_in_either_form, ON_CPU) {
    enter_new_folder();
    put_text("-in put.txt", "1.25 300");
    ck_assert_str_eq(shell_ok("imdft convert --type=f32 --type u8 -- '-in put.txt' A.TXT; cat A.TXT"), "1 255\n");
}

TEST(info_gives_shape_and_type, ON_CPU) {
    enter_new_folder();
    put_values("a.npy", values_zero((struct shape){1, 4, 5, 3, IMDFT_U16}));
    ck_assert_str_eq(shell_ok("imdft info a.npy"), "a.npy: 4x5x3 u16, NPY\n");
    ck_assert_str_eq(shell_ok("imdft info a.npy --stack"), "a.npy: 4 planes of 5x3 u16, NPY\n");
    ck_assert_str_eq(shell_fails("imdft info b a.npy", 1, "b: No such file").out, "a.npy: 4x5x3 u16, NPY\n");
}

TEST(convert_keeps_rounds_or_stretches, ON_CPU) {
    enter_new_folder();
    struct shape shape = image_shape(1, 4, IMDFT_U8);
    put_text("a.txt", "-1 0.5 1.5 4");
    shell_ok("imdft convert a.txt same.npy; imdft convert a.txt round.png --type u8\n"
             "imdft convert a.txt narrow.png --normalize; imdft convert a.txt wide.png --normalize --type u16\n"
             "imdft convert a.txt unit.npy --normalize; echo 3 3 3 3 | imdft convert /dev/stdin flat.png --normalize");
    expect_equal(file_values("same.npy"), file_values("a.txt"));
    expect_equal(file_values("round.png"), values_from(shape, LIST(0, 0, 2, 4)));
    expect_near(file_values("narrow.png"), values_from(shape, LIST(0, 76, 128, 255)), 1);
    expect_near(file_values("wide.png"), values_from(with_type(shape, IMDFT_U16), LIST(0, 19660, 32768, 65535)), 1);
    expect_near(file_values("unit.npy"), values_from(with_type(shape, IMDFT_F64), LIST(0, 0.3, 0.5, 1)), 1e-15);
    expect_equal(file_values("flat.png"), values_zero(shape));
}
