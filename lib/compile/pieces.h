// Pixels of one area and one kind that are joined by their sides. Each is compiled by itself.
#pragma once

#include "base/grid.h"
#include "compile/brief.h"
#include "compile/divisions.h"
#include "compile/weights.h"

typedef struct {
    uint32_t area; // a division
    Kind kind;
    bool solid;      // it gets locations of its own; otherwise it is a sliver
    RunMap shape;    // every value is 0
    Box box;         // as wide as the map if it crosses the seam
    Weights weights; // of land and of seas
    int64_t pixels, mass;
} Piece;

typedef struct {
    RunMap map;   // a full map of pieces
    Piece *items; // by their first pixels
    uint32_t count;
} Pieces;

Pieces pieces_find(Arena *arena, const Brief *brief, const Divisions *divisions);

// The piece at any point, or NULL off the map.
static inline const Piece *piece_at(const Pieces *pieces, Point point) {
    uint32_t index = runmap_at(&pieces->map, point);
    return index == NONE ? NULL : &pieces->items[index];
}
