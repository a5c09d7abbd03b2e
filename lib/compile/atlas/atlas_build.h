// Orders a keyed map's places by key.
#pragma once

#include "compile/keys/keys.h"
#include "model/atlas.h"

// `neighbors` are those of the map's locations.
Atlas atlas_build(Arena *arena, const KeyedMap *keyed, Adjacency neighbors, int threads);
