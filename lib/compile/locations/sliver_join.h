// Finds each sliver a location to be part of.
#pragma once

#include "compile/slivers/slivers.h"
#include "model/atlas.h"

// The whole map in cells: those of the locations, and after them one for each sliver.
typedef struct {
    RunMap map;
    uint32_t count, locations;
    const Piece **piece_of;
    Adjacency adjacency;
} CellMap;

// For each cell, its location. A sliver joins the like that it touches, an islet the nearest ground
// of its area, and what is left whatever it touches.
uint32_t *sliver_hosts(Arena *arena, const Divisions *divisions, const Slivers *slivers,
                       const CellMap *cells, int threads);
