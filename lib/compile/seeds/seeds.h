// Gives each piece its seeds: the ledger's centers first, and new ones where they are needed.
#pragma once

#include "compile/seeds/kept_seeds.h"
#include "compile/seeds/quotas.h"
#include "compile/slivers/slivers.h"

typedef struct {
    const SeededPiece *pieces; // grown, one for each piece. NULL if there are too many locations
    const bool *planted;       // by record: it found ground, though it may have made way since
    Quotas quotas;             // those that the ledger has yet to record
    KeptGround kept;
} Seeding;

Seeding seeds_grow(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, const Slivers *slivers, FixedSeeds fixed, KeptGround kept,
                   Diagnostics *diags);
