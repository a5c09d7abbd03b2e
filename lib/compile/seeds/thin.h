// Takes seeds away where the designer asked for fewer.
#pragma once

#include "compile/seeds/plot.h"

// Removes up to `plot->remove` of a grown plot's crowded seeds: the lightest, spread out, and
// provinces' capitals and named places last. The plot is left grown.
void thin_seeds(Arena *arena, Arena *scratch, Plot *plot);
