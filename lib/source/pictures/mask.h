// What turns land impassable. The paint of each is a full map that is 1 there, and 0 elsewhere.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/pictures/sampling.h"

// Where the picture is bright and not transparent. One with bounds gets smooth edges, as if it were
// made of blocks of that many pixels a side. With 0, mask_find_block() tells how many.
LayerPaint mask_read(Arena *arena, Arena *scratch, const PlacedPicture *placed, int32_t block,
                     Diagnostics *diags);

// The side of the blocks that a map of 0 and 1 is made of.
int32_t mask_find_block(Arena *arena, const RunMap *mask);

// Where the ground is higher than `metres`.
LayerPaint mask_above(Arena *arena, Arena *scratch, const Elevation *elevation, double metres,
                      Canvas canvas);

// The mask's paint, moved onto the borders in `paint` wherever it would cut a part of fewer than
// its `least_part` pixels off a row.
RunMap mask_trim(Arena *arena, const RunMap *paint, const LayerPaint *mask, const SourceRow *rows);
