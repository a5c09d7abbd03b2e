// Builds every level above the locations, and matches its places to the ledger's records.
#pragma once

#include "compile/locations.h"
#include "compile/overrides.h"

// Sets the survey's places on those levels, every place's parent and stem, and the fates of the
// records on those levels.
void hierarchy_build(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const Overrides *overrides, const Pieces *pieces, const Locations *locations,
                     Survey *survey, Diagnostics *diags);
