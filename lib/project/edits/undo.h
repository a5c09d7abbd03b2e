// Takes back the last line of the edits file that the ledger has not recorded.
#pragma once

#include "os/transaction.h"

typedef struct {
    const char *map;
    const char *ledger; // NULL for what the map file says
    bool dry_run;
    Rollback *rollback; // or NULL
} UndoOptions;

typedef struct {
    const char *words; // NULL after an error
    Where where;
    uint32_t left; // the lines that are still not recorded
} Undone;

Undone edit_undo(Arena *arena, const UndoOptions *options, Diagnostics *diags);
