// The lines that borders like to follow: rivers, ridges, and those that the designer drew.
#pragma once

#include "model/surface.h"

// Values in a map of barriers lie above those of cells, so that one map can hold both.
// A strength is from 1 to WALL, which is that of a drawn line.
enum { WALL = 256 };
#define BARRIER(strength) (NONE - 1 - WALL + (strength))

static inline bool is_barrier(uint32_t value) {
    return value > BARRIER(0) && value != NONE;
}

// A map with gaps wherever there is no barrier.
RunMap barriers_find(Arena *arena, const Surface *surface, int threads);

// Only the drawn lines, each pixel of them with `value`.
RunMap barriers_drawn(Arena *arena, const Surface *surface, uint32_t value);

// For each of the map's `count` values, a hash of where barriers run within it, or 0 if none does.
// Their strengths do not count: adding one river may change the rank of all.
uint32_t *barriers_hash(Arena *arena, const RunMap *barriers, const RunMap *map, uint32_t count);
