// Fixes soft edges: a color that is not in the legend takes the closest one among its neighbors.
#pragma once

#include "base/runmap.h"

// In a map of a legend's rows, a color that has no row is held as STRAY + 0xrrggbb.
enum { STRAY = 1 << 30 };

static inline bool is_stray(uint32_t value) {
    return value >> 24 == STRAY >> 24;
}

// A copy of the full map in which only those strays are left that no row's pixels lead to.
// `colors` has that of each row.
RunMap snap_strays(Arena *arena, Arena *scratch, const RunMap *map, const uint32_t *colors);
