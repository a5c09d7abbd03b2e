// Plants the ledger's locations on the new map, each at its center or a short step from it.
#pragma once

#include "compile/input/overrides.h"
#include "compile/seeds/seeded_piece.h"

// What the sources decide about locations, one way or another.
typedef struct {
    const PaintedMatch *painted;
    const PlacedGazetteer *gazetteer;
    const Overrides *overrides;
} FixedSeeds;

// `seeded` has an entry for each piece. Returns, for each record, whether it was planted.
bool *kept_seeds_plant(Arena *arena, const CompileInput *input, const Pieces *pieces,
                       FixedSeeds fixed, SeededPiece *seeded);
