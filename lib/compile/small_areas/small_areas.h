// Carries out "min_area": a named land area with too little ground joins neighbors in its region.
//
// The ledger records which area each has joined, and the scale by which that was judged. Later
// builds start from those, and change them only where an area is off by a quarter.
#pragma once

#include "compile/slivers/slivers.h"

typedef struct {
    bool *is_joined; // by division: its ground is another area's, and its key is dormant
    Quotas quotas;   // those that have changed
    ScrapLimits scraps;
} SmallAreas;

// Gives the rows and the provinces of each area that joins another to that one.
SmallAreas small_areas_join(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                            Divisions *divisions);
