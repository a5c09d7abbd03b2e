// The parents that the games' files give each location.
#pragma once

#include "games/common/game_table.h"

// Names the rows' parents, so that each has only one. HOI4's continent.txt is made whole in the
// dossier, since its order is what the numbers mean.
void read_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags);

// Whether a block of EU4's continent.txt is a list for another purpose.
bool is_false_continent(const char *name);
