// Pairs of shores that lie close together.
#pragma once

#include "geography/shores.h"

typedef struct {
    const Shore *from, *to;
    Crossing crossing;
} Narrows;

typedef VEC(Narrows) NarrowsList;

// Those of land locations that do not touch, with at most `reach` pixels between them, from the
// closest up. It is not known yet that those pixels are water.
NarrowsList crossings_find(Arena *arena, const Shores *shores, int32_t reach);
