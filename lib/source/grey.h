// Pictures that are read for their brightness: masks and density.
#pragma once

#include "source/picture.h"
#include "source/surface.h"

// A full map that is 1 where the picture is bright and not transparent, and 0 elsewhere.
RunMap grey_mask(Arena *arena, Arena *scratch, const Picture *picture, Diagnostics *diags);

// Stretches the picture over the canvas, each pixel taking the nearest one.
Density grey_density(Arena *arena, Arena *scratch, const Picture *picture, bool invert,
                     Canvas canvas, Diagnostics *diags);
