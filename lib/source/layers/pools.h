// The water along the coasts, as it is joined in the polygons.
#pragma once

#include "source/layers/waters.h"

// Water within one pixel that also has ground, joined within that pixel.
typedef struct {
    Point at;
    uint32_t sides[PIXEL_SIDES]; // where it reaches each, as bits
    uint32_t next[PIXEL_SIDES];  // the first pool of the pixel across each, if it reaches that
    uint32_t drawn_value;        // its paint, if it is a lake or lies on top of ground; else NONE
    uint16_t samples;            // of FINE x FINE
    uint8_t open_sides;          // bits of those with a pixel of nothing but water across them
    bool is_stated;              // a layer has water under most of it
    bool is_painted;             // it holds the pixel's middle, so the pixel is water
    bool is_hairline;
} Pool;

// In reading order.
typedef VEC(Pool) Pools;

// False if there are more than the limit.
bool pools_find(Arena *arena, const LayerStack *stack, const RunMap *paint, Pools *pools);

// The first pool from `from` on that is joined to `pool` across that side, or NONE.
static inline uint32_t pool_beside(Pools pools, uint32_t pool, size_t side, uint32_t from) {
    const Pool *own = &pools.items[pool];
    for (; from < pools.count && point_equal(pools.items[from].at, pools.items[own->next[side]].at);
         from++) {
        const Pool *other = &pools.items[from];
        if (own->sides[side] & other->sides[PIXEL_SIDES - 1 - side] && !other->is_hairline) {
            return from;
        }
    }
    return NONE;
}

// Goes through the pools that are joined to one, but for hairlines.
#define FOR_JOINED_POOLS(other, pools, pool)                                                     \
    for (uint32_t other##_side = 0; other##_side < PIXEL_SIDES; other##_side++)                  \
        for (uint32_t(other) =                                                                   \
                 pool_beside(pools, pool, other##_side, (pools).items[pool].next[other##_side]); \
             (other) != NONE; (other) = pool_beside(pools, pool, other##_side, (other) + 1))

// Marks the gaps that are too long for their width to be meant as water, and fills their pixels.
RunMap hairlines_close(Arena *arena, const LayerStack *stack, Pools pools, const RunMap *paint);

// What joins by their sides the pixels of water that the pools join, unless there is a way close
// by.
PaintChanges narrows_open(Arena *arena, const LayerStack *stack, Pools pools, const RunMap *paint);

// The carved pixels, without those that lead only to a few stray pixels of water.
PaintChanges dead_ends_drop(Arena *arena, const RunMap *paint, PaintChanges carved);
