// Puts one layer on what lies below it. All the maps are full, with NONE for bare pixels.
#pragma once

#include "base/runmap.h"

// A map that is bare all over.
RunMap overlay_blank(Arena *arena, Canvas canvas);

// `first_row` is the number that the layer's first row has on the surface.
RunMap overlay_paint(Arena *arena, const RunMap *below, const RunMap *layer, uint32_t first_row);

// Turns land impassable where the mask is 1.
RunMap overlay_mask(Arena *arena, const RunMap *below, const RunMap *mask);
