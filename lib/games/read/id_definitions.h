// The files in which the games give each color its id or name.
#pragma once

#include "games/common/game_table.h"

// Adds the rows of one file, in the form of the listing's game. A HOI4 row gets the number of its
// continent as KEPT_CONTINENT, for read_hierarchy() to look up.
void read_definitions(GameTable *table, const char *path, Slice text, Diagnostics *diags);
