/* The subcommands, one to a file, and their help. */
#ifndef IMDFT_CLI_COMMANDS_H
#define IMDFT_CLI_COMMANDS_H

#include "job.h"
#include <stdio.h>

extern const struct command convolve_command, dft_command, idft_command, mul_command, spectrum_command, filter_command,
    deconvolve_command, match_command, register_command, convert_command, info_command;

/* `commands` ends with NULL. */
void print_overview(FILE *stream, const struct command *const *commands);
void print_help(const struct command *command);

#endif
