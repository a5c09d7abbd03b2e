// The steps of import_run().
#pragma once

#include "compile/keys/events.h"
#include "games/common/game_table.h"

typedef struct {
    const char *definitions; // a file or a folder; NULL if there are none
    GameTable table;         // with kinds and parents
    GameFiles files;
} ImportSources;

// With no `definitions`, they are looked for beside the picture. With no `game`, the files tell.
bool import_sources_read(Arena *arena, const char *picture, const char *definitions,
                         const Game *game, ImportSources *sources, Diagnostics *diags);

// Records that no revision holds yet, or NULL. The compiler keeps off their keys and ids. A
// record's `line` is in the file at `path`.
const Ledger *retired_read(Arena *arena, const char *path, Canvas canvas, Diagnostics *diags);

// Reports the rows that have a retired key or id, and pixels.
void retired_check(const Ledger *retired, const GameTable *table, Diagnostics *diags);

// The text of a new ledger whose one revision issues the compiled places and retires those keys.
bool retired_first_ledger(Arena *arena, const LedgerUpdate *update, Slice *text,
                          Diagnostics *diags);
