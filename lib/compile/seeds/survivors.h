// Plants the ledger's locations on the new map, each at its center or a short step from it.
#pragma once

#include "compile/overrides.h"
#include "compile/seeds/plot.h"
#include "ledger/survey.h"

// Those whose locations the sources decide, one way or another.
typedef struct {
    const Roster *roster;
    const Overrides *overrides;
    Sights sights;
} Settlers;

// `plots` has an entry for each piece. Sets the fate of every live location, in case it goes.
void survivors_plant(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const Pieces *pieces, const Settlers *settlers, Plot *plots, Fate *fates);
