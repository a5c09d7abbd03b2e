// The narrowest ground between each sea and a larger one.
#pragma once

#include "geography/shores.h"

typedef struct {
    uint32_t sea;
    uint32_t from, to; // the sea locations on its two sides
    Point start, end;  // the first pixel of ground, and the first of the other sea
    int64_t distance2;
} Neck;

typedef VEC(Neck) Necks;

// Seas are numbered from the smallest up. `sea_of` each location is NONE for ground, and for a lake
// that leads to none. No neck is longer than its sea's reach.
Necks necks_find(Arena *arena, const Shores *shores, const uint32_t *sea_of, const int32_t *reaches,
                 uint32_t count);
