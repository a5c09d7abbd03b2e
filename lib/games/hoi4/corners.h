// HOI4 refuses a 2 x 2 block of four different provinces, across the seam too.
#pragma once

#include "model/atlas.h"

typedef VEC(Point) CornerBlocks; // by their top left pixels

typedef struct {
    RunMap owners; // which wraps
    uint32_t corners, changed_pixels;
    CornerBlocks left; // that could not be fixed
} CornerFixes;

// Gives one pixel of each such block to a neighbor in it. No location loses its last pixel. Where
// there is a choice, none is cut in two or loses its center, and no pixel changes kind.
CornerFixes corners_fix(Arena *arena, const Atlas *atlas);
