// Moves borders onto barriers. What a river or a ridge cuts off from a cell goes to the neighbors
// on that side of it.
#pragma once

#include "base/runmap.h"

// A copy of `cells` in which the barriers, and what the cells give up beyond them, are NONE.
RunMap barrier_clear(Arena *arena, const RunMap *cells, const RunMap *barriers,
                     const Point *centers, uint32_t count);

// A copy with the ground shared out anew. It may have fragments, and runs that are NONE.
RunMap barrier_snap(Arena *arena, const RunMap *cells, const RunMap *barriers, const Point *centers,
                    uint32_t count);
