// Brings a picture and its rows into agreement, without changing a pixel.
#pragma once

#include "games/common/game_table.h"

// A full map of the colors that the picture stores, as 0xrrggbb.
bool read_picture_colors(Arena *arena, const char *path, RunMap *colors, Diagnostics *diags);

// Whether places carry on across the east and west edges.
bool colors_seem_to_wrap(const RunMap *colors);

// Counts each row's pixels and returns a full map of rows. A row that repeats a color gets an
// unused one, so that its id stays taken. An unlisted color gets a row like that of its neighbors.
RunMap match_colors(GameTable *table, const char *path, const RunMap *colors, Diagnostics *diags);
