// Orders a keyed map's places by key.
#pragma once

#include "compile/keys/keys.h"
#include "model/atlas.h"

// `neighbors` are those of the map's locations. `sorted` is NULL, or has for each level some of the
// ledger's records by key, whose places then need no sorting.
Atlas atlas_build(Arena *arena, const KeyedMap *keyed, Adjacency neighbors, const Indexes *sorted,
                  int threads);
