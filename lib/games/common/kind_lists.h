// The lists by which the games tell water and wasteland from land.
#pragma once

#include "games/common/game_files.h"
#include "games/common/game_table.h"

// The game's list of that name in that file or, with no name, its first there. Else NULL.
const KindList *kind_list_find(const Game *game, uint32_t file, const char *name);

// For each row, the kind that the lists give it. Water counts before wasteland. `unknown` may be
// NULL.
Kind *kinds_listed(const GameTable *table, const GameFiles *files, Diagnostics *unknown);
