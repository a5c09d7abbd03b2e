// Pictures that are read for their brightness: density, elevation and columns of data.
#pragma once

#include "model/surface.h"
#include "source/pictures/sampling.h"

// Each of these is empty after a fault, or on a canvas of no width.

// The greys from 0 to 255, and 0 off the picture.
SampleGrid grey_samples(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                        Diagnostics *diags);

Density grey_density(Arena *arena, Arena *scratch, const PlacedPicture *placed, Diagnostics *diags);

Elevation grey_elevation(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                         Diagnostics *diags);
