// The shortest way from each pool to a pixel of water.
#pragma once

#include "source/layers/pools.h"

typedef struct {
    Point source;     // the pixel of water that it leads to
    uint32_t parent;  // the next pool, or NONE
    uint32_t steps;   // the pools on it, but for a painted one. NONE if there is no way
    uint32_t samples; // of those pools: of equally short ways, the one with most water is taken
} PoolWay;

const PoolWay *pool_ways_find(Arena *arena, const CoastWaters *coasts);
