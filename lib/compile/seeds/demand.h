// How many seeds a plot needs after an edit, while the counts stay as they were.
#pragma once

#include "compile/seeds/plot.h"

// The seeds that a mass is worth. A scale is the mass of a thousand locations.
static inline int64_t seeds_for(int64_t mass, int64_t scale) {
    return round_div(1000 * mass, scale);
}

// Sets `add` and `remove`, and marks the seeds that they concern. The plot is grown, or seedless.
//
// Only cells that differ clearly from their records count. A build records those anew, so the
// next one finds nothing to do.
void demand_assess(const Brief *brief, Plot *plot, int64_t scale);
