#include "commands.h"
#include <string.h>

enum { HELP_COLUMN = 26 };

void print_overview(FILE *stream, const struct command *const *commands) {
    fputs("Usage: imdft COMMAND FILE... [OPTION...]\n"
          "Fourier transforms and convolution of images, on a GPU or the CPU.\n\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    fputs("\nFiles are PNG, JPEG, BMP, PGM, PPM, TIFF, .npy or tables of numbers as text.\n"
          "'imdft COMMAND --help' lists a command's options; 'imdft --version' prints the version.\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage.\n\n"
          "Example:\n  imdft convolve photo.png blurred.png --kernel gaussian:4\n",
          stream);
}

static void print_options(const struct option *option) {
    for (; option && option->name; option++) {
        int width = printf("  --%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
        if (width > HELP_COLUMN - 2) {
            putchar('\n');
            width = 0;
        }
        for (const char *line = option->help; *line; width = 0) {
            int length = (int)strcspn(line, "\n");
            printf("%*s%.*s\n", HELP_COLUMN - width, "", length, line);
            line += length + (line[length] == '\n');
        }
    }
}

void print_help(const struct command *command) {
    printf("Usage: imdft %s %s [OPTION...]\n%s.\n\n%s\n\nOptions:\n", command->name, command->usage, command->summary,
           command->details);
    for (int i = 0; i < OPTION_LISTS; i++)
        print_options(command->options[i]);
    print_options(common_options);
    printf("\nExamples:\n%s\n", command->examples);
}
