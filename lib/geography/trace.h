// Follows the borders of a map along the sides of its pixels.
#pragma once

#include "base/runmap.h"

// A border from one meeting of borders to the next, or a ring. The map's edge ends a border too.
typedef struct {
    uint32_t left, right; // the values on its two sides, as seen on a screen
    const Point *corners; // where it starts, turns and ends; the pixel x,y has x,y at its top left
    uint32_t count;
    bool is_ring; // it meets no other border, and its last corner is its first
} Trace;

typedef enum {
    TRACE_BORDERS,  // between two values, the seam included
    TRACE_OUTLINES, // as if there were no seam, and with the map's edge, beyond which lies NONE
} TraceWhat;

// `map` is full. The order and direction of the borders depend on positions alone, not on values.
// The corners last only as long as the call of `visit`.
void trace_map(Arena *arena, const RunMap *map, TraceWhat what,
               void (*visit)(void *context, const Trace *trace), void *context);
