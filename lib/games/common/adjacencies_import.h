// adjacencies.csv, on the way in.
#pragma once

#include "games/common/adjacencies.h"
#include "model/edit.h"

// Adds the straits to the map file, by key, and returns a `link` edit for each closed border,
// river, bridge and canal. Any row that the map does not get, or that looks like a slip, is told.
// `rows` is a full map of the table's, which have their keys.
Edits adjacencies_import(const GameTable *table, AdjacencyRows adjacencies, const RunMap *rows,
                         MapFile *map, Diagnostics *diags);

// Those edits, as the text of an edits file.
Slice adjacencies_edits_text(Arena *arena, Edits links);
