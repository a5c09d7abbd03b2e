// The whole job: lock, load, compile, check the gates, commit.
#pragma once

#include "compile/compile.h"
#include "model/geography.h"
#include "os/transaction.h"
#include "project/build/gates.h"

typedef struct {
    const char *map;
    const char *ledger, *output; // NULL for what the map file says
    int threads;
    bool dry_run, draft, locked, retire_names;
    int64_t max_retired;     // or NO_LIMIT_GIVEN
    Strings redraw;          // each "level/key"
    Strings protect;         // paths of game files
    const char *mark_faults; // the path of a picture to write, or NULL
    Progress progress;
    // For a series of drafts, or NULL. Each reuses what has not changed, and shows its preview
    // early.
    Memo *memo;
    Rollback *rollback; // or NULL
} BuildOptions;

BuildOptions build_defaults(void);

// The files that a build would read, as far as the map file can be understood.
Strings build_inputs(Arena *arena, const BuildOptions *options);

typedef struct {
    bool compiled; // false after bad input, and the rest is then unset
    bool written;
    bool changes_ledger;
    const char *ledger, *output; // the paths
    Changes changes;
    Goals goals;
    Atlas atlas;
    const Geography *geography;
} BuildResult;

// Nothing is written if anything fails, a gate included.
BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags);
