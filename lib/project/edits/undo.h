// Takes back the last line of the edits file that the ledger has not recorded.
#pragma once

#include "project/edits/pending_edits.h"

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

// The line of that number, or the last for 0, among those that are not recorded. NULL after an
// error.
const EditLine *undo_find_line(const EditsFile *file, uint32_t number, Diagnostics *diags);

// The file that goes with the line: one that `paint` wrote for it alone, and that is as it was
// written. Its path is NULL if there is none.
EditFile undo_find_stroke(Arena *arena, const EditsFile *file, const EditLine *line);
