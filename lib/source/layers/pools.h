// The water along the coasts, as it is joined in the polygons.
#pragma once

#include "source/layers/water_bits.h"
#include "source/layers/waters.h"

// Water within one pixel that also has ground, joined within that pixel.
typedef struct {
    Point at;
    uint32_t *joined;     // the pools that it is joined to across the pixel's sides, in their order
    uint32_t drawn_value; // its paint, if it is a lake or lies on top of ground; else NONE
    uint16_t samples;     // of FINE x FINE
    uint8_t joined_count;
    uint8_t open_sides : 4; // bits of those with a pixel of nothing but water across them
    bool is_stated : 1;     // a layer has water under most of it
    bool is_painted : 1;    // it holds the pixel's middle, so the pixel is water
} Pool;

// In reading order.
typedef VEC(Pool) Pools;

#define FOR_JOINED_POOLS(other, pool)                                                       \
    for (uint32_t other##_at = 0, (other);                                                  \
         other##_at < (pool)->joined_count && ((other) = (pool)->joined[other##_at], true); \
         other##_at++)

enum { POOLS_PER_TASK = 1 << 13 };

static inline uint32_t pools_task_count(Pools pools) {
    return (pools.count + POOLS_PER_TASK - 1) / POOLS_PER_TASK;
}

static inline uint32_t pools_task_end(Pools pools, uint32_t task) {
    return MIN((task + 1) * POOLS_PER_TASK, pools.count);
}

// What the steps below work on. The paint stays as it was, and `water` follows their changes.
typedef struct {
    const LayerStack *stack;
    const RunMap *paint;
    WaterBits water;
    Pools pools;
} CoastWaters;

// Fills in the pools. False if there are more than the limit.
bool pools_find(Arena *arena, CoastWaters *coasts);

// Fills the gaps that are too long for their width to be meant as water. Their pools are then
// joined to nothing, and not painted.
PaintChanges hairlines_close(Arena *arena, CoastWaters *coasts);

// What joins by their sides the pixels of water that the pools join, unless there is a way close
// by. It is not added to `water`.
PaintChanges narrows_open(Arena *arena, CoastWaters *coasts);

// The carved pixels, without those that lead only to a few stray pixels of water.
PaintChanges dead_ends_drop(Arena *arena, const WaterBits *water, PaintChanges carved);
