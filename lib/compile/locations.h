// Puts the plots together: one map of locations, with the slivers shared out.
#pragma once

#include "compile/seeds/plot.h"
#include "ledger/survey.h"
#include "model/atlas.h"

typedef struct {
    uint32_t *piece_of;
    Adjacency neighbors;
    Adjacency open;   // the neighbors that no drawn line parts
    Adjacency joined; // only within a landmass, and not over a drawn line
} Locations;

// Sets the survey's `owners` and its places on the lowest level, but for their parents.
Locations locations_assemble(Arena *arena, const Brief *brief, const Divisions *divisions,
                             const Pieces *pieces, const Plot *plots, Survey *survey);
