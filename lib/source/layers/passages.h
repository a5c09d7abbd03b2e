// Where the polygons join two pixels of water that the paint does not.
#pragma once

#include "source/layers/pool_ways.h"
#include "source/layers/water_window.h"

// The way of `pool` from `start`, and either that of `other` or a step to the open water at `end`.
typedef struct {
    uint32_t pool, other;
    Point start, end;
    Box around; // from the start: within it, another way makes the passage needless
    uint64_t cost;
} Passage;

typedef VEC(Passage) Passages;

// From the shortest.
Passages passages_find(Arena *arena, const CoastWaters *coasts, const PoolWay *ways);

// The pools on its two ways.
Indexes passage_course(Arena *arena, const PoolWay *ways, const Passage *passage);

// Leaves in `window` the water round the passage that its start is joined to.
bool passage_has_detour(Arena *arena, const WaterBits *water, const Passage *passage,
                        WaterWindow *window);
