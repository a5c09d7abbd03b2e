// Gathers tiny islands into a few locations.
#pragma once

#include "compile/slivers/slivers.h"

// The slivers by size alone. Among islands under the map's `island_pixels`, only those get a
// location that hold a center already, or have no other land of their area within `island_reach`.
Slivers archipelago_slivers(Arena *arena, const MapFile *map, const Pieces *pieces,
                            const bool *has_center);
