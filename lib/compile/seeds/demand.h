// How many seeds a piece needs after an edit, while the counts stay as they were.
#pragma once

#include "compile/seeds/seeded_piece.h"

// The seeds that a mass is worth. A scale is the mass of a thousand locations.
static inline int64_t seeds_for(int64_t mass, int64_t scale) {
    return round_div(1000 * mass, scale);
}

// Sets `add` and `remove`, and marks the seeds that they concern. The piece is grown, or seedless.
//
// Only cells that differ clearly from their records count. A build records those anew, so the
// next one finds nothing to do.
void demand_assess(const CompileInput *input, SeededPiece *seeded, int64_t scale);
