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

// For each of the parts `now`, whether it is other than the largest that is left of any part
// `before`. One that has no pixel of those is not cut off.
bool *map_parts_cut_off(Arena *arena, const MapParts *before, const MapParts *now);
