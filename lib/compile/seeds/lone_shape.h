// What the compiler does with a cell, for a shape that is part of no piece.
#pragma once

#include "compile/cells/cells.h"

// Both take a shape whose values are all 0, and that has a pixel.

// A pixel well inside it.
Point shape_middle(Arena *arena, const RunMap *shape, const BorderStyle *style, Kind kind);

// Cuts a joined shape into 0 and 1, with a border like the map's others. If it can, 0 is just over
// half and holds `center`.
RunMap shape_halve(Arena *arena, const RunMap *shape, const BorderStyle *style, Kind kind,
                   Point center);
