// What the program says of itself. The manual and the completions use the same words.
#pragma once

#include "command.h"

#define PROGRAM_SUMMARY "Compiles a painted or GeoJSON world into locations whose keys never slip."

// The meaning of each exit status.
extern const char *const EXIT_STATUSES[SEVERITY_SYSTEM + 1];

// The first line of the command's summary.
const char *command_headline(Arena *arena, const Command *command);

// "mapc build [MAP] [OPTION...]"
const char *command_usage(Arena *arena, const Command *command);

// "--out DIR"
const char *option_usage(Arena *arena, const Option *option);

void add_program_help(Text *out, Commands commands);
void add_command_help(Text *out, const Command *command);
