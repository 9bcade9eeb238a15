#include "io/files.h"
#include <locale.h>

static struct values clean(void) {
    return values_from(image_shape(2, 3, IMDFT_F64), LIST(0.25, -1, 0.125, 2, 1024, -0.5));
}

static const char *const spellings[] = {
    "0.25 -1 0.125\n2 1024 -0.5\n",
    "0.25,-1,0.125\r\n2,1024,-0.5",
    "0.25, -1, 0.125,\r2, 1024, -0.5,\r",
    "0.25\t-1\t0.125\n2\t1024\t-0.5\n\x1a",
    "0,25;-1;0,125\r\n2;1024;-0,5\r\n",
    "0,25\t-1\t0,125\n2\t1024\t-0,5\n",
    "0,25 -1 0,125\n2 1024 -0,5\n",
    "0.25 ; -1 ; 0.125\n2 ; 1024 ; -0.5\n",
    "\"0,25\",-1,\"0,125\"\n\"2\",\" 1024 \",\"-0,5\"\n",
    "\ufeff0.25,-1,0.125\n2,1024,-0.5\n",
    "# made by hand; 1,2\n% Octave\n  0.25 -1 0.125 # top\n// C\n\t2   1024\t-0.5 // bottom\n",
    "Gaussian 3x3 sigma 1.0\n\n0.25 -1 0.125\n\n \n2 1024 -0.5\n\n",
    "Created 2024-01-05 12:00\nBM P5\n0.25,-1,0.125\n2,1024,-0.5\n",
    "BMW noyau accentu\xe9;;\n;;\n0,25;-1;0,125\n;;\n2;1024;-0,5\n",
    "3 x 2 kernel\nGaussian, 3 \u00d7 2, sigma 1\n0.25 -1 0.125\n2 1024 -0.5\n",
    "sep=;\nleft;middle;right\n;0,25;-1;0,125;;\n;2;1024;-0,5;;\n",
    "2.5e-1 -1. .125\n+2 1.024E+03 -5e-1\n",
    "2,5E-01;-1;1,25E-01\n2;1,024E+03;-5E-01\n",
    "1/4 -1 1/8\n2 1024 -1/2\n",
    "0.25\xc2\xa0\u22121 0.125\n2 1024 \u20130.5\n",
};

TEST_TABLE(every_spelling_gives_the_clean_result, ON_CPU, COUNT_OF(spellings)) {
    enter_new_folder();
    expect_equal(file_values(put_text("k.txt", spellings[_i])), clean());
}

TEST_TABLE(utf16_in_either_order_with_or_without_a_mark, ON_CPU, 4) {
    enter_new_folder();
    const char *text = spellings[5];
    size_t length = strlen(text), low = _i % 2;
    struct bytes file = {test_allocate(2 * length), 2 * length};
    for (size_t i = 0; i < length; i++)
        file.data[2 * i + low] = (uint8_t)text[i];
    if (_i >= 2)
        file = bytes_join(low ? LITERAL("\xfe\xff") : LITERAL("\xff\xfe"), file);
    expect_equal(file_values(put_bytes("k.txt", file)), clean());
}

TEST(small_tables, ON_CPU) {
    static const struct {
        const char *text;
        int rows, cols;
        double wanted[4];
    } cases[] = {
        {"5", 1, 1, {5}},
        {"1,2,1", 1, 3, {1, 2, 1}},
        {"1\n2\n1\n", 3, 1, {1, 2, 1}},
        {"1,2\n3,4\n", 2, 2, {1, 2, 3, 4}},
        {"0,1\n1,0\n", 2, 2, {0, 1, 1, 0}},
        {"0, 25", 1, 2, {0, 25}},
        {"1,125;2", 1, 2, {1.125, 2}},
        {"\"0,25\"\n\"0,5\"\n", 2, 1, {0.25, 0.5}},
    };
    enter_new_folder();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_case("%s", cases[i].text);
        expect_equal(file_values(put_text("k.txt", cases[i].text)),
                     values_from(image_shape(cases[i].rows, cases[i].cols, IMDFT_F64), cases[i].wanted));
    }
}

static const char *const refusals[][2] = {
    {"# one\r\n1 2 3\r\n\r\n4 5\r\n", "line 4 has 2 values, but line 2 has 3"},
    {"1,2\n3\n", "line 2 has 1 value,"},
    {"1,2,3\n4,,6\n", "line 2: the cell before \"6\" is empty"},
    {"1,2,\n,5,6\n", "line 2 has its empty cells"},
    {"1\t\t\n\t1\t\n\t\t1\n", "line 2 has its empty cells"},
    {"1\t\t2\t3\n4\t5\t\t6\n", "line 2 has its empty cells"},
    {"1 2 1\n2 4x 2\n", "line 2: \"4x\" is not a number"},
    {"1 2 1\n2 4 2\nTotal\n", "line 3: \"Total\""},
    {"l 2 1\n2 4 2\n", "line 1: \"l\" is not a number; if the line is a title"},
    {"1 two three\n2 4 2\n", "line 1: \"two\""},
    {"#DIV/0!,#DIV/0!\n2,4\n", "line 1: \"#DIV/0!\""},
    {"1 2\n5% 4\n", "line 2: \"5%\""},
    {"1 2\n0x10 4\n", "line 2: \"0x10\""},
    {"1 2\n1e999 4\n", "line 2: \"1e999\" is out of range"},
    {"1/0", "line 1: \"1/0\" is out of range"},
    {"1 2 1; 2 4 2", "line 1: the separator"},
    {"1;2\n3 4\n", "line 2: the separator"},
    {"0,25\n0,5\n0,25\n", "line 1: \"0,25\" is ambiguous"},
    {"1,5\n0,25\n", "line 1: \"1,5\" is ambiguous"},
    {"3 x 3\n2 4 2\n", "line 1: \"x\""},
    {"0,25, 0,5, 0,25\n", "line 1: \"0,25\" is ambiguous"},
    {"1,2,3,4\n0,05,0,9\n", "line 2: \"0,05,0,9\" is ambiguous"},
    {"1 2\n1,024 4\n", "line 2: \"1,024\" is ambiguous"},
    {"1;2\n1.024;4\n", "line 2: \"1.024\" is ambiguous"},
    {"0.5;0,25\n", "line 1: \"0,25\" is ambiguous"},
    {"1;2\n1.024,5;4\n", "line 2"},
    {"# nothing\n\n", "no numbers"},
    {"<html>\n", "neither an image nor a table"},
};

TEST_TABLE(doubt_is_refused_with_its_line, ON_CPU, COUNT_OF(refusals)) {
    enter_new_folder();
    expect_unreadable(put_text("k.csv", refusals[_i][0]), IMDFT_ERROR_FORMAT, refusals[_i][1]);
}

TEST(written_text_is_short_and_exact, ON_CPU) {
    enter_new_folder();
    struct values tenths = values_from(image_shape(1, 3, IMDFT_F32), LIST(0.1F, -2, 1e20F));
    ck_assert_str_eq((const char *)file_bytes(put_values("k.csv", tenths)).data, "0.1,-2,1e+20\n");
    struct values noise = values_random(image_shape(9, 4, IMDFT_F64), 1);
    expect_equal(file_values(put_values("k.tsv", noise)), noise);
    struct values pair = values_from(image_shape(1, 2, IMDFT_F64), LIST(0, 25));
    expect_equal(file_values(put_values("k.csv", pair)), pair);
}

static bool use_decimal_commas(void) {
    if (setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        return true;
    put_text("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_script("localedef -c -i ./source ./commas >/dev/null 2>&1"); /* it fails for the categories left out */
    setenv("LOCPATH", ".", 1);
    return setlocale(LC_NUMERIC, "commas") != NULL;
}

TEST(the_programs_locale_does_not_matter, ON_CPU) {
    enter_new_folder();
    if (!use_decimal_commas())
        SKIP("there is no locale with decimal commas, and localedef cannot make one");
    expect_equal(file_values(put_text("k.txt", spellings[0])), clean());
    expect_equal(file_values(put_text("k.txt", spellings[4])), clean());
    ck_assert_str_eq((const char *)file_bytes(put_values("k.txt", clean())).data, spellings[0]);
    EXPECT(strtod("0,5", NULL) == 0.5, "the locale was not restored");
    setlocale(LC_NUMERIC, "C");
}
