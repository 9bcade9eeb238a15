#include "arguments.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const kind_names[4] = {"c2c", "c2c-inverse", "r2c", "c2r"};

static const char usage[] =
    "usage: imdft_bench_transform [OPTION]... [SIZE]\n"
    "Times and checks one transform, or without SIZE a standard table. SIZE gives the rank too: 4096, 1080x1920\n"
    "or 64x64x64.\n"
    "  --kind c2c|c2c-inverse|r2c|c2r    by default r2c\n"
    "  --precision f32|f64\n"
    "  --batch N\n"
    "  --src-strides A,B,C               in elements, one for each axis, slowest first; also --dst-strides\n"
    "  --src-distance N                  in elements, between batch items; also --dst-distance\n"
    "  --pitched                         rows aligned to 512 bytes, instead of strides\n"
    "  --in-place\n"
    "  --overwrite                       c2r may destroy its source\n"
    "  --repeat N                        calls in each timed round\n"
    "  --device auto|cpu|cuda[:N]\n";

/* Gives how many positive numbers there are, or 0 for anything else. */
static int read_numbers(const char *text, int64_t *numbers, int most) {
    for (int count = 0; count < most;) {
        char *end = NULL;
        numbers[count] = strtoll(text, &end, 10);
        if (numbers[count++] < 1 || (*end && !strchr("x,", *end)))
            return 0;
        if (!*end)
            return count;
        text = end + 1;
    }
    return 0;
}

static bool read_kind(const char *text, imdft_plan_kind *kind) {
    for (*kind = IMDFT_C2C_FORWARD; *kind <= IMDFT_C2R; (*kind)++)
        if (strcmp(text, kind_names[*kind]) == 0)
            return true;
    return false;
}

static bool read_option(int letter, struct arguments *arguments) {
    imdft_plan_options *options = &arguments->options;
    switch (letter) {
    case 'k': return read_kind(optarg, &options->kind);
    case 'p':
        options->precision = strcmp(optarg, "f64") == 0 ? IMDFT_F64 : IMDFT_F32;
        return strcmp(optarg, imdft_type_name(options->precision)) == 0;
    case 'b': return read_numbers(optarg, &options->batch, 1);
    case 's': return read_numbers(optarg, options->src_strides, 3);
    case 'S': return read_numbers(optarg, options->dst_strides, 3);
    case 'd': return read_numbers(optarg, &options->src_distance, 1);
    case 'D': return read_numbers(optarg, &options->dst_distance, 1);
    case 'r': return read_numbers(optarg, &arguments->repeats, 1);
    case 'P': arguments->pitched = true; return true;
    case 'i': options->in_place = 1; return true;
    case 'o': options->overwrite_src = 1; return true;
    case 'v': arguments->device = optarg; return true;
    default: return false;
    }
}

bool read_arguments(int argc, char **argv, struct arguments *arguments) {
    static const struct option known[] = {{"kind", required_argument, NULL, 'k'},
                                          {"precision", required_argument, NULL, 'p'},
                                          {"batch", required_argument, NULL, 'b'},
                                          {"src-strides", required_argument, NULL, 's'},
                                          {"dst-strides", required_argument, NULL, 'S'},
                                          {"src-distance", required_argument, NULL, 'd'},
                                          {"dst-distance", required_argument, NULL, 'D'},
                                          {"repeat", required_argument, NULL, 'r'},
                                          {"pitched", no_argument, NULL, 'P'},
                                          {"in-place", no_argument, NULL, 'i'},
                                          {"overwrite", no_argument, NULL, 'o'},
                                          {"device", required_argument, NULL, 'v'},
                                          {0}};
    *arguments = (struct arguments){.options = {.kind = IMDFT_R2C, .precision = IMDFT_F32, .batch = 1}};
    bool understood = true, describes_transform = false;
    for (int letter; understood && (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        understood = read_option(letter, arguments);
        describes_transform |= letter != 'v' && letter != 'r';
    }
    if (optind == argc - 1)
        arguments->options.rank = read_numbers(argv[optind], arguments->options.size, 3);
    understood &= arguments->options.rank > 0 || (optind == argc && !describes_transform);
    if (!understood)
        fputs(usage, stderr);
    return understood;
}
