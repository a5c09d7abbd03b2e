// Merges ledgers from files to a file.
#pragma once

#include "ledger/merge.h"
#include "os/transaction.h"

// The ledgers to read are paths, or REV:PATH.
typedef struct {
    const char *base, *ours, *theirs; // only `ours` is set to fix one ledger
    const char *out;
    const char *name;        // the ledger's own path, if the others are temporary files; or NULL
    const char *trunk, *map; // NULL for the default trunk, and to look for the map file
    Picks picks;
    bool dry_run;
    Rollback *rollback; // or NULL
} MergeOptions;

typedef struct {
    Merged merged;
    const char *trunk; // the revision whose ledger it went by, or NULL
    bool has_report;   // it is joined, or only disputed keys stand in the way
    bool written;
} MergeResult;

// A dispute leaves `out` alone, unless that is `ours` itself. It then gets the revisions of both
// sides, not joined, so that no build can go on from our side alone.
MergeResult merge_files(Arena *arena, const MergeOptions *options, Diagnostics *diags);
