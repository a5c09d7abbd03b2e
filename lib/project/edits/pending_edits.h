// The edits that a build has to carry out: the file's new lines, and then that of `mapc edit`.
#pragma once

#include "model/edit.h"
#include "project/edits/edits_file.h"

typedef struct {
    EditsFile file;
    EditWords added; // none in a plain build
    Edits edits;
} PendingEdits;

// Reports every line that is wrong.
bool pending_edits_read(Arena *arena, const char *path, EditWords added, const Ledger *ledger,
                        Canvas canvas, PendingEdits *pending, Diagnostics *diags);

typedef struct {
    const char *words;
    uint32_t number; // in the file; 0 for the one that is being added
    Strings sentences;
} DoneEdit;

// A file that `mapc edit` writes.
typedef struct {
    const char *path;
    Slice contents;
} EditFile;

typedef struct {
    VEC(DoneEdit) list;
    Slice events; // that record the lines
    VEC(EditFile) files;
} DoneEdits;

// `reports` has one for each of the edits.
DoneEdits pending_edits_finish(Arena *arena, const PendingEdits *pending, const Ledger *ledger,
                               const EditReport *reports);
