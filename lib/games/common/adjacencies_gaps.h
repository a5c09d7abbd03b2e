// How far apart two places of a picture lie.
#pragma once

#include "base/runmap.h"

typedef struct {
    Point points[2]; // the closest pixels, one of each
    int64_t distance2;
} PlaceGap;

typedef VEC(Box) PlaceRuns; // each is one row high

// Start one as `(GapFinder){arena, map, count}`, for a full map with values below `count`.
typedef struct {
    Arena *arena;
    const RunMap *map;
    uint32_t count;
    PlaceRuns *runs; // by value, once a gap was asked for
} GapFinder;

// Both have pixels.
PlaceGap gap_between(GapFinder *finder, uint32_t a, uint32_t b);

// The pixel of a place that is nearest to a point of the canvas.
Point gap_nearest_pixel(GapFinder *finder, uint32_t place, Point from);
