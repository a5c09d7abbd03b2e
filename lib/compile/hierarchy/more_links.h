// Links between places that do not touch.
#pragma once

#include "model/atlas.h"

typedef struct {
    uint32_t from, to, sides;
} MoreLink;

typedef VEC(MoreLink) MoreLinks;

// The links of `count` places with more, which go both ways. Where two have the same ends, the
// first counts.
Adjacency links_add(Arena *arena, Adjacency links, uint32_t count, MoreLinks more);
