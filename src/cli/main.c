/* The imdft command: finds the subcommand, runs it, and turns the outcome into an exit status. */
#include "commands.h"
#include <errno.h>
#include <signal.h>
#include <string.h>

enum { DONE = 0, FAILED = 1, WRONG_USAGE = 2 };

static const struct command *const commands[] = {
    &convolve_command,   &dft_command,   &idft_command,     &mul_command,     &spectrum_command, &filter_command,
    &deconvolve_command, &match_command, &register_command, &convert_command, &info_command,     NULL,
};

static const struct command *find_command(const char *name) {
    const struct command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static int run_command(const struct command *command, int count, char **words) {
    struct job job = {0};
    bool is_done = arguments_parse(&job.arguments, command, count, words) || job_fail(&job, "out of memory");
    if (is_done && !job.arguments.is_wrong) {
        if (option_is_set(&job.arguments, "help"))
            print_help(command);
        else
            is_done = command->run(&job);
    }
    int status = job.arguments.is_wrong ? WRONG_USAGE : is_done ? DONE : FAILED;
    job_free(&job);
    return status;
}

static bool takes_next_word(const char *word) {
    for (const struct option *option = common_options; option->name; option++)
        if (word[1] == '-' && strcmp(word + 2, option->name) == 0)
            return option->value != NULL;
    return false;
}

/* Common options may stand before the subcommand's name. */
static int find_name(int count, char **words) {
    int at = 0;
    while (at < count && words[at][0] == '-')
        at += takes_next_word(words[at]) ? 2 : 1;
    return at;
}

static bool has_word(int count, char *const *words, const char *word) {
    while (count > 0 && strcmp(words[count - 1], word) != 0)
        count--;
    return count > 0;
}

/* `name` is what stands in the subcommand's place, or NULL. */
static int run_without_command(int count, char *const *words, const char *name) {
    if (!name && has_word(count, words, "--version")) {
        printf("imdft %s\n", imdft_version());
        return DONE;
    }
    bool wants_help =
        name ? strcmp(name, "help") == 0 : has_word(count, words, "--help") || has_word(count, words, "-h");
    if (name && !wants_help)
        fprintf(stderr, "imdft: '%s' is not a command\n\n", name);
    print_overview(wants_help ? stdout : stderr, commands);
    return wants_help ? DONE : WRONG_USAGE;
}

static int run(int count, char **words) {
    if (count == 2 && strcmp(words[0], "help") == 0 && find_command(words[1])) {
        print_help(find_command(words[1]));
        return DONE;
    }
    int at = find_name(count, words);
    const struct command *command = at < count ? find_command(words[at]) : NULL;
    if (!command)
        return run_without_command(count, words, at < count ? words[at] : NULL);
    memmove(words + 1, words, (size_t)at * sizeof *words);
    return run_command(command, count - 1, words + 1);
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */
    int status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "imdft: standard output: %s\n", strerror(errno));
        return FAILED;
    }
    return status;
}
