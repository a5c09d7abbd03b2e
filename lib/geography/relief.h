// The terrain and the height of every place.
#pragma once

#include "model/geography.h"
#include "model/surface.h"

// Sets each `terrain` to the one that most of the place's pixels have, of those that have any.
// A tie goes to the first name.
void relief_find_terrain(Arena *scratch, const Atlas *atlas, const RunMap *terrain,
                         PlaceFacts *const *facts);

// Sets each `elevation`.
void relief_find_elevation(Arena *scratch, const Atlas *atlas, const Density *greys,
                           const MapFile *map, PlaceFacts *const *facts);
