// Puts the pieces' cells together into one map of named locations, with the slivers shared out.
#pragma once

#include "compile/locations/place.h"
#include "compile/seeds/seeds.h"
#include "model/atlas.h"

typedef struct {
    RunMap owners; // a full map of indexes of locations
    Place *places; // by the reading order of their centers
    uint32_t count;
    const Piece **piece_of;
    uint32_t piece_count; // on the map, slivers too
    Adjacency neighbors;
    Adjacency open;   // the neighbors that no drawn line parts
    Adjacency joined; // only within a landmass, and not over a drawn line
    // With outlines: how much of each record `a` is now the location `b`. Ground counts only where
    // it stayed ground, and water where it stayed water.
    ValuePairs transfers;
} Locations;

Locations locations_assemble(Arena *arena, const CompileInput *input, const Divisions *divisions,
                             const Pieces *pieces, const Slivers *slivers, FixedSeeds fixed,
                             const Seeding *seeding);

// Sets the transfers, and by them the origins and which places are untouched.
void transfers_find(Arena *arena, const CompileInput *input, Locations *locations);
