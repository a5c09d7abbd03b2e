// The pixels of ground that touch water, in short stretches. Ports and straits are found on them.
#pragma once

#include "base/grid.h"
#include "geography/trace.h"
#include "model/atlas.h"

typedef struct {
    uint32_t ground, water; // locations
    uint32_t first, count;  // of its pixels, which follow the coast
    Box box;
} Shore;

typedef struct {
    Arena *arena;
    const Atlas *atlas;
    uint32_t longest; // the most pixels that a shore has
    VEC(Shore) list;
    VEC(Point) pixels;
} Shores;

// None yet. They will be cut to suit straits of that reach.
Shores shores_begin(Arena *arena, const Atlas *atlas, int32_t strait_reach);

// Takes any border, and keeps it if it parts ground from water.
void shores_add(Shores *shores, const Trace *trace);

typedef struct {
    Point from, to;
    int64_t distance2;
} Crossing;

// A pixel of each. They are the closest two, or nearly so if the shores are long.
Crossing shores_closest(const Shores *shores, const Shore *from, const Shore *to);

// No two of their pixels are closer than the root of this.
int64_t shores_least_distance2(Canvas canvas, const Shore *a, const Shore *b);

// A pixel of that water beside a pixel of its shore.
Point shores_step_into(const RunMap *owners, Point from, uint32_t water);
