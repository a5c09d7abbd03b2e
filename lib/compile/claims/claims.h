// Ties the keys that the sources decide, by a name or by hand, to the ledger's records.
#pragma once

#include "compile/slivers/slivers.h"
#include "compile/small_areas/small_areas.h"

typedef struct {
    const Record **record_of;       // by division: the one that its key claims, or NULL
    const Record **joined_to;       // by division: the one with its key, if an edit retired that
    const Division **division_of;   // by record: the one that claims it, or NULL
    VEC(const Division *) reserved; // those with a key, but with neither a location nor a record
} Claims;

// Reports a key that is retired or belongs to another place, and warns of areas with no location.
Claims claims_make(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const SmallAreas *small, const Pieces *pieces, const Slivers *slivers,
                   Diagnostics *diags);

// Reports only what can be told without the pieces.
void claims_check(Arena *arena, const Ledger *ledger, const Divisions *divisions,
                  Diagnostics *diags);
