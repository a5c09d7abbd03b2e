// Puts the plots together: one map of locations, with the slivers shared out.
#pragma once

#include "compile/atlas.h"
#include "compile/plot.h"
#include "ledger/survey.h"

typedef struct {
    uint32_t *piece_of;
    Adjacency neighbors;
    Adjacency joined; // only within a piece
} Locations;

// Sets the survey's `owners` and its places on the lowest level, but for their parents.
Locations locations_assemble(Arena *arena, const Brief *brief, const Divisions *divisions,
                             const Pieces *pieces, const Plot *plots, Survey *survey);

// A key for sorting places by the reading order of their centers.
static inline uint64_t reading_order(Point center) {
    return (uint64_t)center.y << 32 | (uint32_t)center.x;
}
