// What turns land impassable. Each gives a full map that is 1 there, and 0 elsewhere.
#pragma once

#include "model/surface.h"
#include "source/pictures/sampling.h"

// Where the picture is bright and not transparent. One with bounds gets smooth edges.
RunMap mask_read(Arena *arena, Arena *scratch, const PlacedPicture *placed, Diagnostics *diags);

// Where the ground is higher than `metres`.
RunMap mask_above(Arena *arena, Arena *scratch, const Elevation *elevation, int32_t metres,
                  Canvas canvas);
