// What turns land impassable. The paint of each is a full map that is 1 there, and 0 elsewhere.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/pictures/sampling.h"

// Where the picture is bright and not transparent. One with bounds gets smooth edges.
LayerPaint mask_read(Arena *arena, Arena *scratch, const PlacedPicture *placed, Diagnostics *diags);

// Where the ground is higher than `metres`.
LayerPaint mask_above(Arena *arena, Arena *scratch, const Elevation *elevation, int32_t metres,
                      Canvas canvas);

// The mask's paint, moved onto the borders in `paint` wherever it would cut a part of fewer than
// its `least_part` pixels off a row.
RunMap mask_trim(Arena *arena, const RunMap *paint, const LayerPaint *mask, const SourceRow *rows);
