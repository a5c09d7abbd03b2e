// From pieces to their cells: the ledger's centers first, and new seeds where they are needed.
#pragma once

#include "compile/seeds/plot.h"
#include "compile/seeds/survivors.h"

// A grown plot for each piece, and an empty one for each sliver.
// Sets the quotas of `survey`, and the fates of locations.
// NULL if there would be too many locations.
Plot *seeding_run(Arena *arena, const Brief *brief, const Divisions *divisions,
                  const Pieces *pieces, const Settlers *settlers, Survey *survey,
                  Diagnostics *diags);

// Carries out a plot's plan and its redraws, and grows it. The plot is grown, or seedless.
void seeding_revise(Arena *arena, Arena *scratch, Plot *plot, uint64_t salt);
