// Rivers as lines, for a game to draw.
#pragma once

#include "base/geometry.h"

// The points of a river are in eighths of a pixel.
enum { RIVER_UNIT = 8 };

// A stretch that lies on the map, edges included, and does not cross the seam.
typedef struct {
    const char *name; // or NULL
    uint8_t size;     // from 1 for a brook to 255
    uint8_t width;    // in pixels, as it was drawn
    VEC(Point) points;
} RiverLine;

typedef VEC(RiverLine) RiverLines;

// A point that repeats the last is left out.
static inline void river_line_add(Arena *arena, RiverLine *line, Point point) {
    if (!line->points.count || !point_equal(line->points.items[line->points.count - 1], point)) {
        PUSH(arena, line->points, point);
    }
}

// With no room to spare. The name is shared.
static inline RiverLine river_line_copy(Arena *arena, RiverLine line) {
    line.points.items = arena_copy(arena, line.points.items, line.points.count, sizeof(Point));
    line.points.capacity = line.points.count;
    return line;
}
