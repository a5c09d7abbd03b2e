// Where the shores of two locations come closest.
#pragma once

#include "geography/shore_index.h"

typedef struct {
    const Shore *from, *to;
    Crossing crossing;
} Narrows;

typedef struct {
    Arena *arena;
    const Shores *shores;
    Buckets filed;              // the shores of each location
    const ShoreIndex **indexes; // by location, once it has been searched
} NarrowsFinder;

// For locations of water, or else for those of ground.
NarrowsFinder narrows_begin(Arena *arena, const Shores *shores, bool of_water);

// Of equally close pairs, the first in the list of shores. If a location has no shore, it gives
// their centers, and `from` is NULL.
Narrows narrows_find(const NarrowsFinder *finder, uint32_t from, uint32_t to);
