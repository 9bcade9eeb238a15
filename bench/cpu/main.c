#include "bench.h"
#include <getopt.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: imdft_bench_cpu [convolution] [scaling] [transforms] [OPTION...]\n"
                            "  --threads N    for imdft and every peer (default 2)\n"
                            "  --rounds N     how often imdft and the peers take turns (default 3)\n"
                            "  --only TEXT    the cases whose name contains TEXT\n"
                            "  --python PATH  a Python with OpenCV and SciPy (default python3)\n"
                            "  --no-peers     time imdft alone\n";

static const struct {
    const char *name;
    void (*run)(const struct settings *settings);
} tables[] = {{"convolution", bench_convolution}, {"scaling", bench_scaling}, {"transforms", bench_transforms}};
enum { TABLE_COUNT = sizeof tables / sizeof tables[0] };

static bool parse_options(int argc, char **argv, struct settings *settings) {
    static const struct option options[] = {
        {"threads", required_argument, NULL, 't'}, {"rounds", required_argument, NULL, 'r'},
        {"only", required_argument, NULL, 'o'},    {"python", required_argument, NULL, 'p'},
        {"no-peers", no_argument, NULL, 'n'},      {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 't': settings->threads = (int)strtol(optarg, NULL, 10); break;
        case 'r': settings->rounds = (int)strtol(optarg, NULL, 10); break;
        case 'o': settings->only = optarg; break;
        case 'p': settings->python = optarg; break;
        case 'n': settings->with_peers = false; break;
        default: return false;
        }
    }
    return settings->threads > 0 && settings->rounds > 0;
}

/* A bit for each table that is named, or for all if none is. 0 for an unknown name. */
static unsigned parse_tables(int count, char **names) {
    unsigned chosen = count == 0 ? UINT_MAX : 0;
    for (int i = 0; i < count; i++) {
        int table = 0;
        while (table < TABLE_COUNT && strcmp(names[i], tables[table].name) != 0)
            table++;
        if (table == TABLE_COUNT)
            return 0;
        chosen |= 1U << table;
    }
    return chosen;
}

int main(int argc, char **argv) {
    char script[PATH_MAX];
    struct settings settings = {
        .threads = 2, .rounds = 3, .with_peers = true, .python = "python3", .script = script, .only = ""};
    unsigned chosen = parse_options(argc, argv, &settings) ? parse_tables(argc - optind, argv + optind) : 0;
    if (chosen == 0) {
        fputs(USAGE, stderr);
        return 2;
    }
    snprintf(script, sizeof script, "%s/peers.py", dirname(argv[0]));
    setvbuf(stdout, NULL, _IOLBF, 0);
    imdft_ctx *ctx = new_context(settings.threads);
    printf("%s, %d threads, milliseconds\n", imdft_ctx_device_name(ctx), settings.threads);
    imdft_ctx_destroy(ctx);
    for (int table = 0; table < TABLE_COUNT; table++)
        if (chosen >> table & 1U)
            tables[table].run(&settings);
    return 0;
}
