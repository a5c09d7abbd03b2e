// Cuts the surface into pieces: pixels of one area and one kind that are joined by their sides, and
// that no drawn line parts. Each piece is compiled by itself.
#pragma once

#include "compile/cells/cells.h"
#include "compile/divisions/divisions.h"
#include "compile/pieces/weights.h"

typedef struct {
    const Division *area;
    const Division *province; // or NULL
    const Division *row_area; // differs from `area` where unnamed impassable ground has joined land
    const MatchedRow *painted; // of a hand-painted location, which may have several parts. Or NULL
    Kind kind;
    bool on_line;  // a drawn line runs through it or along it
    bool is_large; // it has `min_pixels`, or is painted
    uint32_t index;
    RunMap shape;    // every value is 0
    Box box;         // as wide as the map if it crosses the seam
    Weights weights; // of land and of seas
    int64_t pixels, mass;
    const uint32_t *former_runs; // for each run of `shape`, that of the former map at its start
    uint32_t former_count;       // of the runs of that map within it
} Piece;

typedef struct {
    RunMap map;   // a full map of indexes of pieces
    Piece *items; // by their first pixels
    uint32_t count;
    const BorderStyle *style; // of the borders within them
} Pieces;

Pieces pieces_find(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                   const Divisions *divisions);

// Sets each piece's shape, box and pixels from the map, in which no two runs that touch are equal.
void pieces_cut_shapes(Arena *arena, Pieces *pieces);

// Its shape, with the records whose outlines held its pixels, or NONE. The input has a former map.
RunMap piece_former_owners(Arena *arena, const CompileInput *input, const Piece *piece);

// How many of its pixels each of those held, as the `b` of a pair.
ValuePairs piece_former_shares(Arena *arena, const CompileInput *input, const Piece *piece);

// One map, from one for each piece. The value v in that of piece p becomes
// `value_of[first[p] + v]`, or without `value_of` that index.
RunMap pieces_paste(Arena *arena, const Pieces *pieces, const RunMap *parts, const uint32_t *first,
                    const uint32_t *value_of, int threads);

// The lowest division that it lies in.
static inline const Division *piece_division(const Piece *piece) {
    return piece->province ? piece->province : piece->area;
}

// A pixel of it, halfway down.
static inline Point piece_inner_pixel(const Piece *piece) {
    const RunMap *shape = &piece->shape;
    uint32_t middle = shape->runs.count / 2;
    int32_t y = shape->top;
    while (runmap_row(shape, y + 1) <= middle) {
        y++;
    }
    return (Point){(shape->runs.items[middle].x0 + shape->runs.items[middle].x1) / 2, y};
}

// The piece at any point, or NULL off the map.
static inline const Piece *piece_at(const Pieces *pieces, Point point) {
    uint32_t index = runmap_at(&pieces->map, point);
    return index == NONE ? NULL : &pieces->items[index];
}
