// Impassable ground belongs to the land area that it lies in.
#pragma once

#include "compile/pieces/pieces.h"

// A mask leaves the area as it is, but an impassable row that names nothing has none. Each of its
// pieces goes to the land area with which it has the longest border, if it touches any. Returns
// every piece's area.
const Division **unnamed_impassable_areas(Arena *arena, const Pieces *pieces,
                                          const Divisions *divisions);
