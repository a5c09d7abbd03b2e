// Plants the ledger's locations on the new map: on what is kept of their outlines or, where they
// have none, at their centers or a short step away.
#pragma once

#include "compile/kept/kept_ground.h"
#include "compile/seeds/seeded_piece.h"

// `seeded` has an entry for each piece.
void kept_seeds_plant(Arena *arena, const CompileInput *input, const Pieces *pieces,
                      FixedSeeds fixed, KeptGround kept, SeededPiece *seeded);
