// Finds the pools of each pixel, before they are joined to those of other pixels.
#pragma once

#include "source/layers/fine_strips.h"
#include "source/layers/pools.h"

// As in Pool.
typedef struct {
    Point at;
    uint32_t sides[PIXEL_SIDES]; // where it reaches each, as bits
    uint32_t drawn_value;
    uint16_t samples;
    bool is_stated;
    bool is_painted : 1;
    bool has_next : 1; // the next pool is of the same pixel
} PixelPool;

typedef VEC(PixelPool) PixelPools;

// Those of one strip, in reading order. It may stop once it has more than MAX_COAST_WATERS.
PixelPools pixel_pools_find(Arena *arena, const CoastWaters *coasts, const FineStrips *strips,
                            uint32_t strip);
