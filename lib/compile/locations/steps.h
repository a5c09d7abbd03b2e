// The steps of locations_assemble().
#pragma once

#include "compile/locations/locations.h"

// The whole map in cells: those of the locations, and after them one for each sliver.
typedef struct {
    RunMap map;
    uint32_t count, locations;
    const Piece **piece_of;
    const Place *places; // of the locations
    Adjacency adjacency;
    uint32_t *former_host; // by a sliver's cell: the location whose outline held it, or NONE
} CellMap;

// For each cell, its location. A sliver joins the like that it touches, an islet the nearest ground
// of its area, and what is left whatever it touches. It stays with its former host where that is
// one of these.
uint32_t *sliver_hosts(Arena *arena, const Divisions *divisions, const Slivers *slivers,
                       const CellMap *cells, int threads);

// A painted location has those of its line. The others get them from the gazetteer, pins first.
void locations_name(Arena *arena, const CompileInput *input, const Divisions *divisions,
                    FixedSeeds fixed, Locations *locations);

// For each record, its location or NONE.
uint32_t *locations_by_record(Arena *arena, const Ledger *ledger, const Place *places,
                              uint32_t count);

// For a ledger that has old centers and sizes but no outlines: goes by distance.
void origins_estimate(Arena *arena, const Ledger *ledger, Locations *locations);
