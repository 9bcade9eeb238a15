/* The manual and data/ stay true. */
#include "cli/shell.h"
#include <unistd.h>

#define NEEDS_SOURCES()                                                                                                \
    if (access(IMDFT_SOURCE_FOLDER "/data/lake.png", R_OK) != 0)                                                       \
    SKIP("the source folder is not here")

static const char *const pages[] = {"docs/command.md", "docs/files.md", "docs/filtering.md"};

/* The blocks of a page that start with `imdft`, in order and in one folder. */
TEST_TABLE(every_command_in_it_runs, ON_CPU, COUNT_OF(pages)) {
    static const char opening[] = "```sh\n";
    NEEDS_SOURCES();
    NEEDS_STB();
    if (!IMDFT_HAS_TIFF)
        SKIP("built without libtiff");
    enter_new_folder();
    REQUIRE(symlink(IMDFT_SOURCE_FOLDER "/data", "data") == 0, "cannot link to data/");
    int blocks = 0;
    for (char *text = (char *)file_bytes(test_path(IMDFT_SOURCE_FOLDER, pages[_i])).data;
         (text = strstr(text, opening)); text++) {
        const char *block = text + strlen(opening);
        text = strstr(block, "```");
        REQUIRE(text, "a block has no end");
        *text = '\0';
        if (strncmp(block, "imdft ", strlen("imdft ")) == 0) {
            struct outcome outcome = shell(block);
            EXPECT(outcome.status == 0, "%s%s", block, outcome.err);
            blocks++;
        }
    }
    ck_assert_int_gt(blocks, 0);
}

TEST(data_is_what_its_program_makes, ON_CPU | LONG) {
    NEEDS_SOURCES();
    enter_new_folder();
    setenv("PROGRAM", build_path("data/imdft_make_data"), 1);
    for (char *rest = (char *)shell_ok("\"$PROGRAM\"; ls"), *name; (name = strtok_r(rest, "\n", &rest));) {
        test_case("%s", name);
        expect_relative_l2(file_values(name), file_values(test_path(IMDFT_SOURCE_FOLDER "/data", name)), 1e-3);
    }
}
