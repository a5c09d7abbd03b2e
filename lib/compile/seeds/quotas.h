// Shares the counts and targets of the map file among the pieces.
//
// A count is met when it is set or changed, and the scale that met it goes into the ledger. Later
// builds use that scale as it is: solving again would add and retire keys far from any edit.
#pragma once

#include "compile/seeds/seeded_piece.h"
#include "compile/seeds/targets.h"
#include "model/atlas.h"

// A count or a target, and how the map compares.
typedef struct {
    const char *subject; // a kind, or "level/key"
    uint32_t wanted, actual;
} Goal;

typedef VEC(Goal) Goals;

// The mass of a thousand locations of a kind, for a map that gives no count. Where some of the kind
// are hand-painted, the others match those. It reads only the pieces' kind, pixels, mass and
// painted.
int64_t quotas_default_scale(const CompileInput *input, const Pieces *pieces, Kind kind);

// Plans `add` and `remove` for each of `seeded`. Returns the quotas that have changed.
Quotas quotas_plan(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, SeededPiece *seeded, Diagnostics *diags);

// For the finished map.
Goals quotas_goals(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, const Atlas *atlas);
