// Tables with a header: a studio's own, OpenGS's, and the one that an import writes.
#pragma once

#include "games/common/game_table.h"

// Adds the rows to `listing`, whose game says whether it is OpenGS's.
bool plain_table_read(GameTable *table, const char *path, Diagnostics *diags);

// The definitions of a "locations" layer. Columns that no row fills are left out.
Slice plain_table_text(const GameTable *table);
