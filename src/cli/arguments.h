/* The command line: what a subcommand accepts, and what it was given. */
#ifndef IMDFT_CLI_ARGUMENTS_H
#define IMDFT_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

/* A list of options ends with an empty one. */
struct option {
    const char *name;
    const char *value; /* as the help shows it; NULL for a flag; "a|b|c" for a choice */
    const char *help;
};

enum { OPTION_LISTS = 4, ANY_NUMBER = -1 };

struct job;

struct command {
    const char *name, *usage, *summary;
    const char *details, *examples;
    int fewest_files, most_files;
    const struct option *options[OPTION_LISTS];
    bool prefers_cpu; /* it does too little to pay for starting a GPU */
    bool (*run)(struct job *job);
};

struct given_option {
    const struct option *option;
    const char *value;
};

struct arguments {
    const struct command *command;
    const char **files;
    int file_count;
    struct given_option *given;
    int given_count;
    bool is_wrong; /* a usage error has been printed */
};

/* Those of every subcommand. */
extern const struct option common_options[];

/* False only when memory runs out. Free the arguments either way. */
bool arguments_parse(struct arguments *arguments, const struct command *command, int count, char **words);
void arguments_free(struct arguments *arguments);

/* Prints the first such error only, and returns false. */
bool usage_error(struct arguments *arguments, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- Values. The last of a repeated option counts. A bad one is a usage error, and gives the default. ---- */

/* NULL if the option is not given. */
const char *option_text(const struct arguments *arguments, const char *name);
bool option_is_set(const struct arguments *arguments, const char *name);

/* `first` for the first choice, and so on; 0 if not given. */
int option_choice(struct arguments *arguments, const char *name, int first);

/* From 1 to `most`; 0 if not given. */
int option_count(struct arguments *arguments, const char *name, int most);

/* Such as 500, 64M or 2GiB; 0 if not given. */
size_t option_bytes(struct arguments *arguments, const char *name);

double option_number(struct arguments *arguments, const char *name, double fallback);

/* Whether it is given as `count` numbers between commas. */
bool option_numbers(struct arguments *arguments, const char *name, double *values, int count);
bool given_numbers(struct arguments *arguments, const struct given_option *given, double *values, int count);

#endif
