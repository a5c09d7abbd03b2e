// Finds the location that a new one took its ground from, where no cell could tell.
#pragma once

#include "compile/locations/locations.h"

// The ledger has old centers and sizes but no outlines, so this goes by distance.
void origins_estimate(Arena *arena, const Ledger *ledger, Locations *locations);
