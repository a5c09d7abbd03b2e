// What a subcommand is: its arguments, and what it is handed to run.
#pragma once

#include "signal_guard.h"

// The value's name also tells shells what to offer: FILE, PATH, DIR, LEVEL or "this|that".
// One that ends in "..." takes all the words that follow. On Windows, a value or an operand whose
// name is that of a path may have backslashes.
typedef struct {
    const char *name;  // without the dashes
    const char *value; // as help shows it, or NULL for a flag
    const char *help;
} Option;

// Those that every command takes, ended by one with no name.
extern const Option COMMON_OPTIONS[];

typedef struct Command Command;

typedef struct {
    const Command **items;
    size_t count;
} Commands;

typedef struct {
    Arena *arena;
    Commands commands; // all that the program has
    const Command *command;
    Strings operands;
    Strings *values;    // for each option, all that it was given; a flag is given ""
    Text out;           // for standard output
    Diagnostics *diags; // the worst one is the exit status
    Rollback *rollback; // for a job that writes, so that Ctrl-C can undo it
    SignalGuard *signals;
    bool github, verbose, help;
} Invocation;

struct Command {
    const char *name;
    const char *operands; // as help shows them
    uint32_t least_operands, most_operands;
    Strings (*choices)(Arena *arena); // for the first operand, where `operands` does not list them
    const char *summary;              // its first line must stand alone
    const char *example;
    const Option *options; // ended by one with no name
    void (*run)(Invocation *call);
};

extern const Command INIT_COMMAND;
extern const Command BUILD_COMMAND;
extern const Command EDIT_COMMAND;
extern const Command UPGRADE_COMMAND;
extern const Command VIEW_COMMAND;
extern const Command SERVE_COMMAND;
extern const Command DIFF_COMMAND;
extern const Command REPORT_COMMAND;
extern const Command SHOW_COMMAND;
extern const Command MERGE_COMMAND;
extern const Command CHECK_COMMAND;
extern const Command DATA_COMMAND;
extern const Command QUERY_COMMAND;
extern const Command IMPORT_COMMAND;
extern const Command EXPORT_COMMAND;
extern const Command COMPLETION_COMMAND;
extern const Command MANUAL_COMMAND;

// Fills in `call` from the words after the command's name. False after an error.
bool command_parse(Invocation *call, char **words, int count);

// Each of these takes the name of one of the command's options.
Strings option_list(const Invocation *call, const char *name);
bool option_given(const Invocation *call, const char *name);

// The last value, or `fallback`.
const char *option_text(const Invocation *call, const char *name, const char *fallback);

// `fallback` if it was not given, or after an error.
int64_t option_number(const Invocation *call, const char *name, int64_t least, int64_t most,
                      int64_t fallback);

// From --threads, or else one for each processor.
int option_threads(const Invocation *call);

// Reports bad usage, and points to the command's help.
void usage_error(const Invocation *call, const char *format, ...) PRINTF_LIKE(2);
