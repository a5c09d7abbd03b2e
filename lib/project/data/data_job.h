// Holds a map's tables against its ledger, and brings them up to it.
#pragma once

#include "project/build/build.h"

typedef struct {
    const Ledger *ledger;
    VEC(Carried) tables; // those that have a file or are to get one, as they were found
    bool written;
} DataResult;

// Of the options, it takes the map, the ledger, the threads, `dry_run` and `rollback`. With `fix`,
// every table that is due is written, or none. False after a failure.
bool data_run(Arena *arena, const BuildOptions *options, bool fix, DataResult *result,
              Diagnostics *diags);
