// Follows the borders of a full map along the sides of its pixels.
#pragma once

#include "base/runmap.h"

// A border from one meeting of borders to the next, or a ring. The map's edge ends a border too.
// Its direction depends on positions alone, not on values.
typedef struct {
    uint32_t left, right; // a run on each of its sides, as seen on a screen. NONE is off the map
    const Point *corners; // where it starts, turns and ends; the pixel x,y has x,y at its top left
    uint32_t count;
    bool is_ring; // it meets no other border, and its last corner is its first
} Trace;

// The corners last only as long as the call.
typedef void TraceVisitor(void *context, const Trace *trace);

// Those within the rows `top` to `bottom` - 1, as if these were all, and there were no seam.
void trace_rows(Arena *arena, const RunMap *map, int32_t top, int32_t bottom, TraceVisitor *visit,
                void *context);

void trace_seam(const RunMap *map, TraceVisitor *visit, void *context);

// Along the map's four edges.
void trace_frame(const RunMap *map, TraceVisitor *visit, void *context);

// It rises in the order in which trace_rows() meets the borders of a whole map. Those of the seam
// come last.
uint64_t trace_rank(const Trace *trace);

// Gives a border that was put together the start and the direction that trace_rows() would.
// `corners` are its own, and are changed.
void trace_orient(Trace *trace, Point *corners);

static inline void points_reverse(Point *points, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        Point swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}
