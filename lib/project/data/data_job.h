// Holds a map's tables against its ledger, and brings them up to it.
#pragma once

#include "project/build/build.h"
#include "project/edits/set_lines.h"

typedef struct {
    const Ledger *ledger;
    VEC(Carried) tables; // those that have a file or are to get one, as they were found
    const char *edits;   // the path of the edits file
    SetLines sets;       // its lines that are due
    Indexes waiting;     // the numbers of `set` lines that follow one which the ledger lacks
    bool written;
} DataResult;

typedef enum {
    DATA_LIST,
    DATA_FIX,
    DATA_FIX_SET, // leaves out the tables in which no line sets a value
} DataTask;

// Of the options, it takes the map, the ledger, the threads, `dry_run` and `rollback`. A fix writes
// every table that is due, or none, and takes the lines that set their values out of the edits
// file. False after a failure.
bool data_run(Arena *arena, const BuildOptions *options, DataTask task, DataResult *result,
              Diagnostics *diags);
