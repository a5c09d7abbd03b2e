// The steps of pieces_find().
#pragma once

#include "compile/pieces/pieces.h"

// `lines` has NONE on each pixel of a line. Sets `split` to the shape with a number for each part
// that the lines close off, and returns how many there are. A line goes half to each side, and so
// does a speck of under `min_pixels`. Returns 0 if no line crosses the shape.
uint32_t line_split(Arena *arena, Arena *scratch, const RunMap *shape, const RunMap *lines,
                    uint32_t min_pixels, RunMap *split);

// A mask leaves the area as it is, but an impassable row that names nothing has none. Each of its
// pieces goes to the land area with which it has the longest border, if it touches any. With
// outlines, it stays in its area while it touches that. Returns every piece's area.
const Division **unnamed_impassable_areas(Arena *arena, const CompileInput *input,
                                          const Pieces *pieces, const Divisions *divisions);

// `count` is the wanted number of sea locations, or 0. With the canvas, it sets how far out the
// coast is felt. Rocks too small for a location make no coast.
Weights sea_weights(Arena *arena, const Pieces *pieces, uint32_t count);
