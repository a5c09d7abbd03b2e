// The steps of pieces_find().
#pragma once

#include "compile/pieces/pieces.h"

// The two halves of pieces_cut_shapes(). The first sets the boxes, the pixels and the counts of
// runs.
void pieces_measure(Arena *arena, Pieces *pieces);
void pieces_fill_shapes(Arena *arena, Arena *scratch, const Pieces *pieces);

// Sets the `former_runs` and `former_count` of pieces that are measured.
void pieces_find_former_runs(Arena *arena, Arena *scratch, const RunMap *former,
                             const Pieces *pieces);

typedef struct {
    const CompileInput *input;
    RunMap lines;         // NONE on each pixel of a line
    const bool *restyled; // as a BorderStyle has it
} LineSource;

// Sets `split` to the shape with a number for each part that the lines close off, and returns how
// many there are, or 0 if no line crosses the shape. A line goes half to each side, and so does a
// speck of under `min_pixels`, unless an outline holds them.
uint32_t line_split(Arena *arena, Arena *scratch, const LineSource *source, const RunMap *shape,
                    RunMap *split);

// A mask leaves the area as it is, but an impassable row that names nothing has none. Each of its
// pieces goes to the land area with which it has the longest border, if it touches any. With
// outlines, it stays in its area while it touches that. Returns every piece's area.
const Division **unnamed_impassable_areas(Arena *arena, const CompileInput *input,
                                          const Pieces *pieces, const Divisions *divisions);

// The weights of seas. Rocks too small for a location make no coast.
Weights weigh_sea(Arena *arena, const MapFile *map, const Pieces *pieces);
