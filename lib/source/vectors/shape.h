// Polygons, in the coordinates of their file.
#pragma once

#include "model/position.h"
#include "source/settings/map_file.h"

#include <float.h>

// The last position is joined to the first, whether or not it repeats it.
typedef struct {
    const Position *positions;
    uint32_t count;
    bool is_hole; // of the polygon that the last outer ring began
} Ring;

// Any number of polygons, each an outer ring and then its holes.
typedef struct {
    const Ring *rings;
    uint32_t count;
} Shape;

// The extent of nothing.
#define NO_EXTENT ((Bounds){DBL_MAX, DBL_MAX, -DBL_MAX, -DBL_MAX})

static inline Bounds extent_with_ring(Bounds extent, Ring ring) {
    for (uint32_t i = 0; i < ring.count; i++) {
        Position at = ring.positions[i];
        extent.west = at.x < extent.west ? at.x : extent.west;
        extent.east = at.x > extent.east ? at.x : extent.east;
        extent.south = at.y < extent.south ? at.y : extent.south;
        extent.north = at.y > extent.north ? at.y : extent.north;
    }
    return extent;
}

static inline Bounds extent_union(Bounds a, Bounds b) {
    return (Bounds){MIN(a.west, b.west), MIN(a.south, b.south), MAX(a.east, b.east),
                    MAX(a.north, b.north)};
}

// Whether `extent`, moved east by `shift`, shares any ground with `bounds`.
static inline bool extent_meets(Bounds extent, double shift, Bounds bounds) {
    return extent.west + shift < bounds.east && extent.east + shift > bounds.west &&
           extent.south < bounds.north && extent.north > bounds.south;
}
