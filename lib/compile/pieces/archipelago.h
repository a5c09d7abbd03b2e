// Gathers tiny islands into a few locations.
#pragma once

#include "compile/pieces/pieces.h"

// Among the islands under the map's `island_pixels`, leaves solid only those that have a location
// already, and those with no other land of their area within `island_reach`. The rest are slivers.
// `is_home` tells for each piece whether it holds a center that stays.
void archipelago_gather(Arena *arena, const Brief *brief, const bool *is_home, Pieces *pieces);
