// Small steps on maps with gaps.
#pragma once

#include "base/runmap.h"

// The runs of one value, as 0, on no more rows than they need.
RunMap shape_of_value(Arena *arena, const RunMap *map, uint32_t value);

// The same pixels, all with one value.
RunMap shape_filled(Arena *arena, const RunMap *shape, uint32_t value);

int64_t shape_pixels(const RunMap *shape);

// The side-joined parts of a map, numbered in reading order.
typedef struct {
    RunMap map;
    VEC(int64_t) pixels;
    Indexes values; // that each had
    uint32_t largest;
} MapParts;

MapParts map_parts(Arena *arena, const RunMap *map);
