// What the commands that compile a map have in common.
#pragma once

#include "command.h"
#include "project/build/build.h"

// clang-format off
#define PATH_AND_THREAD_OPTIONS \
    {"out", "DIR", "the output folder, in place of the map file's"}, \
    {"ledger", "FILE", "the ledger, in place of the map file's"}, \
    {"threads", "N", "how many to use; the result is the same"}

#define GATE_OPTIONS \
    {"strict", NULL, "write nothing if there is a warning that is not allowed"}, \
    {"max-retired", "N", "write nothing if more location keys would retire"}, \
    {"retire-names", NULL, "let keys retire that come from names"}, \
    {"protect", "PATH...", "write nothing if a key that these game files use would retire"}, \
    {"game", "hoi4|eu4|ck3|eu5|imperator", "with --protect: find ids by that game's patterns"}

// Those of `build` that `edit` has too.
#define BUILD_OPTIONS \
    PATH_AND_THREAD_OPTIONS, \
    {"dry-run", NULL, "report what would happen, and write nothing"}, \
    {"draft", NULL, "write to draft/ in the output folder, and leave the ledger alone"}, \
    {"locked", NULL, "build only if the ledger would not change"}, \
    GATE_OPTIONS, \
    {"redraw", "LEVEL/KEY", "draw that part afresh, retiring its keys; may be repeated"}, \
    {"mark-faults", "FILE", "write a PNG that marks the colors that no row lists"}, \
    {"no-cache", NULL, "do all the work even if nothing has changed, and write no cache"}, \
    {"timings", NULL, "print how long each step took to standard error"}, \
    {"json", NULL, "report as JSON"}
// clang-format on

// From --out, --ledger, --threads and --dry-run. `map` is NULL for the default.
BuildOptions build_options_of(const Invocation *call, const char *map);

// From all of BUILD_OPTIONS.
BuildOptions build_options_all(const Invocation *call, const char *map);

// The same for a command whose operand is the map.
BuildOptions build_options_with_map(const Invocation *call);

// Runs a build, with its progress on the terminal.
BuildResult build_timed(const Invocation *call, BuildOptions options, Diagnostics *diags);

// The same for a command whose own few lines matter. The map's warnings would bury them, and are
// left to `build` and --verbose.
BuildResult build_quietly(const Invocation *call, BuildOptions options);

// Prints what came of it, as text or JSON.
void build_report(Invocation *call, const BuildResult *result, const BuildOptions *options);
