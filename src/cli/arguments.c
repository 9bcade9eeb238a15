#include "arguments.h"

#include "numbers.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const struct option common_options[] = {
    {"device", "auto|cpu|cuda[:N]", "where to work; auto is the first GPU, else the CPU"},
    {"threads", "N", "CPU threads; by default one for each core"},
    {"memory-limit", "BYTES", "bounds the working memory, such as 256M; convolve works in pieces to fit"},
    {"max-bytes", "BYTES", "refuses a file that decodes to more; by default 4G"},
    {"stack", NULL, "three axes of a .npy are planes, rows, cols instead of rows, cols, channels"},
    {"verbose", NULL, "says which device and algorithm ran, and how long each step took"},
    {"help", NULL, "shows this"},
    {0},
};

bool usage_error(struct arguments *arguments, const char *format, ...) {
    if (arguments->is_wrong)
        return false;
    arguments->is_wrong = true;
    va_list values;
    va_start(values, format);
    fputs("imdft: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry 'imdft %s --help'.\n", arguments->command->name);
    return false;
}

/* ---- Splitting the words ---- */

static const struct option *find_in_list(const struct option *option, const char *name, size_t length) {
    for (; option && option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

static const struct option *find_option(const struct command *command, const char *word) {
    if (strcmp(word, "-h") == 0)
        word = "--help";
    if (word[1] != '-')
        return NULL;
    size_t length = strcspn(word + 2, "=");
    const struct option *option = find_in_list(common_options, word + 2, length);
    for (int i = 0; i < OPTION_LISTS && !option; i++)
        option = find_in_list(command->options[i], word + 2, length);
    return option;
}

/* Returns whether `next` was its value. */
static bool take_option(struct arguments *arguments, const char *word, const char *next) {
    const struct option *option = find_option(arguments->command, word);
    if (!option)
        return usage_error(arguments, "%s has no option %.*s", arguments->command->name, (int)strcspn(word, "="), word);
    const char *equals = strchr(word, '=');
    if (!option->value && equals)
        return usage_error(arguments, "--%s takes no value", option->name);
    const char *value = !option->value ? "" : equals ? equals + 1 : next;
    if (option->value && (!value || !value[0] || (!equals && strncmp(value, "--", 2) == 0)))
        return usage_error(arguments, "--%s needs a value: %s", option->name, option->value);
    arguments->given[arguments->given_count++] = (struct given_option){option, value};
    return option->value && !equals;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count, char **words) {
    *arguments = (struct arguments){.command = command,
                                    .files = calloc((size_t)count + 1, sizeof *arguments->files),
                                    .given = calloc((size_t)count + 1, sizeof *arguments->given)};
    if (!arguments->files || !arguments->given)
        return false;
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        if (options_ended || words[i][0] != '-')
            arguments->files[arguments->file_count++] = words[i];
        else if (strcmp(words[i], "--") == 0)
            options_ended = true;
        else
            i += take_option(arguments, words[i], i + 1 < count ? words[i + 1] : NULL);
    }
    int files = arguments->file_count;
    bool too_many = command->most_files != ANY_NUMBER && files > command->most_files;
    if ((files < command->fewest_files || too_many) && !option_is_set(arguments, "help"))
        usage_error(arguments, "too %s files: the form is 'imdft %s %s'", too_many ? "many" : "few", command->name,
                    command->usage);
    return true;
}

void arguments_free(struct arguments *arguments) {
    free((void *)arguments->files);
    free(arguments->given);
}

/* ---- Values ---- */

static const struct given_option *last_given(const struct arguments *arguments, const char *name) {
    for (int i = arguments->given_count - 1; i >= 0; i--)
        if (strcmp(arguments->given[i].option->name, name) == 0)
            return &arguments->given[i];
    return NULL;
}

const char *option_text(const struct arguments *arguments, const char *name) {
    const struct given_option *given = last_given(arguments, name);
    return given ? given->value : NULL;
}

bool option_is_set(const struct arguments *arguments, const char *name) {
    return last_given(arguments, name) != NULL;
}

int option_choice(struct arguments *arguments, const char *name, int first) {
    const struct given_option *given = last_given(arguments, name);
    if (!given)
        return 0;
    for (const char *choice = given->option->value;; choice++, first++) {
        size_t length = strcspn(choice, "|");
        if (strlen(given->value) == length && strncasecmp(given->value, choice, length) == 0)
            return first;
        choice += length;
        if (!*choice)
            break;
    }
    usage_error(arguments, "--%s is '%s', but must be one of %s", name, given->value, given->option->value);
    return 0;
}

int option_count(struct arguments *arguments, const char *name, int most) {
    const char *text = option_text(arguments, name);
    double value = 0;
    if (!text || (parse_numbers(text, &value, 1) && fits_int(value) && value >= 1 && value <= most))
        return (int)value;
    usage_error(arguments, "--%s is '%s', but must be a whole number from 1 to %d", name, text, most);
    return 0;
}

size_t option_bytes(struct arguments *arguments, const char *name) {
    static const char prefixes[] = "KMGT";
    const char *text = option_text(arguments, name);
    if (!text)
        return 0;
    char *unit = NULL;
    double bytes = strtod(text, &unit);
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    if ((!*unit || strcasecmp(unit, "B") == 0) && bytes >= 1 && bytes < (double)SIZE_MAX)
        return (size_t)bytes;
    usage_error(arguments, "--%s is '%s', but must be a size such as 500000, 256M or 2G", name, text);
    return 0;
}

bool given_numbers(struct arguments *arguments, const struct given_option *given, double *values, int count) {
    if (parse_numbers(given->value, values, count))
        return true;
    return usage_error(arguments, "--%s is '%s', but must be %s", given->option->name, given->value,
                       count == 1 ? "a number, such as 0.5" : given->option->value);
}

bool option_numbers(struct arguments *arguments, const char *name, double *values, int count) {
    const struct given_option *given = last_given(arguments, name);
    return given && given_numbers(arguments, given, values, count);
}

double option_number(struct arguments *arguments, const char *name, double fallback) {
    double value = 0;
    return option_numbers(arguments, name, &value, 1) ? value : fallback;
}
