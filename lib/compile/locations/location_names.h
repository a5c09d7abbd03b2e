// Gives locations the names and keys that the sources have for them.
#pragma once

#include "compile/locations/locations.h"

// A painted location has those of its line. The others get them from the gazetteer, pins first.
void locations_name(Arena *arena, const Divisions *divisions, const PlacedGazetteer *gazetteer,
                    Locations *locations);
