// Puts one layer on what lies below it. All the maps are full, with NONE for bare pixels.
#pragma once

#include "model/surface.h"

// `values` holds what each of the layer's rows paints on the surface.
RunMap overlay_paint(Arena *arena, const RunMap *below, const RunMap *layer,
                     const uint32_t *values);

// Turns land impassable where the mask is 1, unless it is a hand-painted location.
RunMap overlay_mask(Arena *arena, const RunMap *below, const RunMap *mask, const SourceRow *rows);

// The greater value at each pixel, with NONE as the least. Either map may have no runs at all.
RunMap overlay_greatest(Arena *arena, const RunMap *one, const RunMap *other);
