// Maps that look like those of a game that mapc knows, and would be misread as one.
#pragma once

#include "games/common/game_table.h"

// Names a game that mapc does not know. False if its map is refused, which it never is once the
// user has `chosen` a format.
bool other_game_check(const GameFile *default_map, const Mod *mod, bool chosen);

// Warns of what default.map says of the table's rows, and its game does not read.
void report_unread_lists(const GameTable *table, const GameFile *default_map, Diagnostics *diags);
