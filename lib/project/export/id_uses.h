// Where the ids stand in a mod's files as an export leaves them, by the game's patterns and the
// mod's own.
#pragma once

#include "check/file_search.h"
#include "project/export/export.h"

typedef struct {
    uint32_t id, line, column;
    TextSpan span;
    bool in_name; // the span is in the last part of the file's name
} IdUse;

typedef VEC(IdUse) IdUseList;

typedef struct {
    GameFile *file;
    IdUseList list, waived;
} IdUses;

typedef VEC(IdUses) ModIdUses;

// The search of mapc check --game at the top of the mod.
FileSearch export_search(const Export *job, const GameExport *game, Diagnostics *diags);

// In these files and, `with_all`, in the rest of the mod, which then joins the export's.
bool id_uses_find(const Export *job, GameExport *game, GameFileList files, bool with_all,
                  ModIdUses *uses);
