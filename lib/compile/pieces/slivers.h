// Pieces that are too small for a location of their own.
#pragma once

#include "compile/pieces/pieces.h"
#include "model/atlas.h"

// For each piece, whether it holds the center of a live location of its kind.
bool *slivers_find_homes(Arena *arena, const Brief *brief, const Pieces *pieces);

// Makes one sliver solid wherever named land, or the map's ground, would else have no location.
void slivers_promote(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const bool *is_home, Pieces *pieces);

// A map whose values are cells: first the locations', then one for each sliver.
typedef struct {
    RunMap map;
    Adjacency adjacency;
    uint32_t *piece_of;
    uint32_t locations, count;
} Cells;

// For each cell, the location that it is or joins.
uint32_t *slivers_assign(Arena *arena, const Divisions *divisions, const Pieces *pieces,
                         const Cells *cells, int threads);
