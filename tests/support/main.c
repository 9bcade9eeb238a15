/* The test program's command line, and the choice of tests. */
#include "support/algorithms.h"
#include "support/workers.h"
#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: imdft_tests [OPTION]... [SUITE[/TEST[:INDEX]]]...\n"
    "Runs the named tests, or all. Names may hold * and ?.\n"
    "  --backend cpu|cuda  only that back end\n"
    "  --jobs N            spread the tests over N processes; one that crashes is replaced\n"
    "  --shard I/N         only every Nth test, from the Ith (I from 0)\n"
    "  --long              the long tests too\n"
    "  --smoke             only a small set that touches every algorithm, for compute-sanitizer\n"
    "  --verbose           print each test's time\n"
    "  --list              print the suites' names\n"
    "Without a GPU the CUDA tests are skipped; with IMDFT_REQUIRE_CUDA=1 they fail.\n"
    "CK_FORK=no keeps CPU tests in one process, for a debugger.\n";

enum { MOST_UNITS = 16384, EXIT_USAGE = 2 };

struct choice {
    int backends, shard, shards, jobs;
    bool with_long, only_smoke, verbose, list;
    char **patterns;
    int pattern_count;
};

static struct unit registered[MOST_UNITS];
static int registered_count;

void test_register(const TTest *test, int flags, int count) {
    const char *slash = strrchr(test->file, '/');
    struct unit unit = {.test = test, .flags = flags};
    if (sscanf(slash ? slash + 1 : test->file, "test_%47[^.]", unit.suite) != 1 ||
        registered_count + count > MOST_UNITS) {
        fprintf(stderr, "%s: not named test_NAME.c, or too many tests\n", test->file);
        exit(EXIT_FAILURE);
    }
    for (; unit.index < count; unit.index++)
        registered[registered_count++] = unit;
}

static bool matches(const struct unit *unit, const char *pattern) {
    char name[160];
    if (strchr(pattern, ':'))
        snprintf(name, sizeof name, "%s/%s:%d", unit->suite, unit->test->name, unit->index);
    else
        snprintf(name, sizeof name, "%s/%s", unit->suite, unit->test->name);
    return fnmatch(pattern, strchr(pattern, '/') ? name : unit->suite, 0) == 0;
}

static bool is_chosen(const struct unit *unit, const struct choice *choice, int backends) {
    if (!(unit->flags & choice->backends & backends) || (unit->flags & LONG && !choice->with_long) ||
        (choice->only_smoke && !(unit->flags & SMOKE)))
        return false;
    for (int i = 0; i < choice->pattern_count; i++)
        if (matches(unit, choice->patterns[i]))
            return true;
    return choice->pattern_count == 0;
}

static void list_suites(const struct choice *choice) {
    const char *last = "";
    for (int i = 0; i < registered_count; i++)
        if (is_chosen(&registered[i], choice, ON_EVERY_BACKEND) && strcmp(registered[i].suite, last) != 0) {
            last = registered[i].suite;
            puts(last);
        }
}

static void run_backend(const struct choice *choice, int backend, int totals[OUTCOME_COUNT]) {
    static struct unit units[MOST_UNITS];
    struct batch batch = {.units = units, .jobs = choice->jobs, .verbose = choice->verbose};
    for (int i = 0, seen = 0; i < registered_count; i++)
        if (is_chosen(&registered[i], choice, backend) && seen++ % choice->shards == choice->shard) {
            units[batch.count] = registered[i];
            units[batch.count++].on_cuda = backend == ON_CUDA;
        }
    batch_run(&batch, totals);
}

static bool read_option(int letter, struct choice *choice) {
    char *end = NULL;
    switch (letter) {
    case 'b':
        choice->backends = strcmp(optarg, "cuda") == 0 ? ON_CUDA : ON_CPU;
        return choice->backends == ON_CUDA || strcmp(optarg, "cpu") == 0;
    case 'j':
        choice->jobs = (int)strtol(optarg, &end, 10);
        return !*end && choice->jobs >= 1 && choice->jobs <= MOST_JOBS;
    case 's':
        choice->shard = (int)strtol(optarg, &end, 10);
        choice->shards = *end == '/' ? (int)strtol(end + 1, &end, 10) : 0;
        return !*end && choice->shard >= 0 && choice->shard < choice->shards;
    case 'L': choice->with_long = true; return true;
    case 'S': choice->only_smoke = true; return true;
    case 'v': choice->verbose = true; return true;
    case 'l': choice->list = true; return true;
    default: return false;
    }
}

static bool read_arguments(int argc, char **argv, struct choice *choice) {
    static const struct option options[] = {
        {"backend", required_argument, NULL, 'b'}, {"jobs", required_argument, NULL, 'j'},
        {"shard", required_argument, NULL, 's'},   {"long", no_argument, NULL, 'L'},
        {"smoke", no_argument, NULL, 'S'},         {"verbose", no_argument, NULL, 'v'},
        {"list", no_argument, NULL, 'l'},          {0}};
    *choice = (struct choice){.backends = ON_EVERY_BACKEND, .shards = 1};
    for (int letter; (letter = getopt_long(argc, argv, "j:v", options, NULL)) != -1;)
        if (!read_option(letter, choice))
            return false;
    choice->patterns = argv + optind;
    choice->pattern_count = argc - optind;
    return true;
}

int main(int argc, char **argv) {
    struct choice choice;
    if (!read_arguments(argc, argv, &choice)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    if (choice.list) {
        list_suites(&choice);
        return EXIT_SUCCESS;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    algorithms_start_tally();
    int totals[OUTCOME_COUNT] = {0};
    run_backend(&choice, ON_CPU, totals); /* first: nothing is forked once CUDA has started */
    run_backend(&choice, ON_CUDA, totals);
    algorithms_print_tally();
    printf("%d passed, %d failed, %d skipped\n", totals[OUTCOME_PASSED], totals[OUTCOME_FAILED],
           totals[OUTCOME_SKIPPED]);
    bool none_chosen = totals[OUTCOME_PASSED] + totals[OUTCOME_SKIPPED] == 0;
    return totals[OUTCOME_FAILED] > 0 || none_chosen ? EXIT_FAILURE : EXIT_SUCCESS;
}
