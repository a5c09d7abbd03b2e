// What an invented name has to suit: the kind of place, what it lies in, and the coast beside it.
#pragma once

#include "compile/keys/keys.h"
#include "model/atlas.h"

// For a place of which no more is known.
NameForm name_form(Level level, Kind kind);

NameSite name_site(const KeyedMap *keyed, Level level, uint32_t index);

// Start one with an arena and a count of threads. The rest is found when it is first needed.
typedef struct {
    Arena *arena;
    int threads;
    Adjacency neighbors;
    bool *has_lent; // by location: water is called after it
} Coasts;

// For a water location. `coast` is set if it should be called after the land beside it.
NameSite name_site_of_water(Coasts *coasts, const KeyedMap *keyed, uint32_t index,
                            const char **coast);
