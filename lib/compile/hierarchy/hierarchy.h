// Builds every level above the locations, and matches its places to the ledger's records.
#pragma once

#include "compile/claims/claims.h"
#include "compile/hierarchy/matched_map.h"
#include "compile/locations/locations.h"

MatchedMap hierarchy_build(Arena *arena, const CompileInput *input, const Divisions *divisions,
                           const Pieces *pieces, const Claims *claims, const Overrides *overrides,
                           const Locations *locations, Diagnostics *diags);

// One that held before is a warning, since an edit has overtaken it. One that never did is an
// error.
void overrides_check(const CompileInput *input, const Overrides *overrides, const MatchedMap *map,
                     Diagnostics *diags);
