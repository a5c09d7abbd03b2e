// The edits that a build has to carry out: the file's new lines, and then that of `mapc edit`.
#pragma once

#include "data/data.h"
#include "model/edit.h"
#include "project/edits/edits_file.h"

typedef struct {
    EditsFile file;
    EditWords added; // none in a plain build
    Edits edits;     // for the compiler, so without those of `set`
} PendingEdits;

// Reports every line that is wrong.
bool pending_edits_read(Arena *arena, const char *path, EditWords added, const Ledger *ledger,
                        Canvas canvas, PendingEdits *pending, Diagnostics *diags);

typedef struct {
    const char *words;
    uint32_t number; // in the file; 0 for the one that is being added
    EditReport report;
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
    bool sets_values;
    Strings tables; // to which edits_apply_all() has written those
} DoneEdits;

// `reports` has one for each of the edits.
DoneEdits pending_edits_finish(Arena *arena, const PendingEdits *pending, const Ledger *ledger,
                               const EditReport *reports);

// Then gives the atlas its data, with what the lines set, and completes `done` for those lines.
// `after` is the atlas's own ledger. It may refuse a line.
void pending_edits_add_data(Arena *arena, const PendingEdits *pending, const DataTables *tables,
                            const Ledger *after, bool is_draft, Atlas *atlas, DoneEdits *done,
                            Diagnostics *diags);
