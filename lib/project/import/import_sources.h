// Finds the definitions of a province picture, tells which game's they are, and reads them.
#pragma once

#include "games/common/game_table.h"

typedef struct {
    const char *definitions; // a file or a folder; NULL if there are none
    GameTable table;         // with kinds and parents
    GameFiles files;
} ImportSources;

// With no `definitions`, they are looked for beside the picture. With no `game`, the files tell.
bool import_sources_read(Arena *arena, const char *picture, const char *definitions,
                         const Game *game, ImportSources *sources, Diagnostics *diags);
