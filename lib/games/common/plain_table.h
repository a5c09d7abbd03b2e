// Tables with a header: a studio's own, another tool's, and the one that an import writes.
#pragma once

#include "games/common/game_table.h"

// Adds the file's rows to `table`.
void plain_table_read(GameTable *table, const char *path, Diagnostics *diags);
void plain_table_read_text(GameTable *table, const char *path, Slice text, Diagnostics *diags);

// The definitions of a "locations" layer. Columns that no row fills are left out.
Slice plain_table_text(const GameTable *table);
