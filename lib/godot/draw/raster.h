// Which location each texel shows.
#ifndef GODOT_DRAW_RASTER_H
#define GODOT_DRAW_RASTER_H

#include "line_bands.h"
#include "tile.h"

// Writes the index at the middle of each texel, or MAPC_NO_INDEX off the map. Texels that are
// smaller than pixels follow the curves of the borders. Larger ones are a whole number of pixels.
// False if memory ran out.
bool raster_locations(const LineBands *borders, TexelSquare square, uint32_t *indexes);

#endif
