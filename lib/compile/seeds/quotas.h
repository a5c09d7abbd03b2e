// Shares the counts and targets of the map file among the pieces.
//
// A count is met when it is set or changed, and the scale that met it goes into the ledger. Later
// builds use that scale as it is: solving again would add and retire keys far from any edit.
#pragma once

#include "compile/seeds/seeded_piece.h"
#include "model/atlas.h"

// A count or a target, and how the map compares.
typedef struct {
    const char *subject; // a kind, or "level/key"
    uint32_t wanted, actual;
} Goal;

typedef VEC(Goal) Goals;

// Reports each target that names no place. The functions below need all of them to.
void quotas_check_targets(Arena *arena, const MapFile *map, const Divisions *divisions,
                          Diagnostics *diags);

// Plans `add` and `remove` for each of `seeded`. Returns the quotas that have changed.
Quotas quotas_plan(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, SeededPiece *seeded, Diagnostics *diags);

// For the finished map.
Goals quotas_compare(Arena *arena, const MapFile *map, const Divisions *divisions,
                     const Pieces *pieces, const Atlas *atlas);
