// The texture from which fill.gdshader colors a tile.
#ifndef GODOT_DRAW_FILL_H
#define GODOT_DRAW_FILL_H

#include "line_bands.h"
#include "tile.h"

// A texel more on each side, for the shader to blend with.
enum { FILL_SIZE = TILE_SIZE + 2 };

// A texel has its location's index plus one, or 0 off the map, in bits 0 to 20. Bits 21 to 28 have
// its distance from a sea coast or a country's border, in sixteenths of a texel. Bit 29 is set, so
// that it is an ordinary float: that is the one format of 32 bits which no renderer converts.
//
// `countries` is by location. False if memory ran out.
bool fill_tile(const LineBands *borders, TexelSquare tile, const int32_t *countries,
               uint32_t *texels);

#endif
