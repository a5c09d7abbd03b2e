// The light on a tile's ground, for relief.gdshader.
#ifndef GODOT_DRAW_HILLSHADE_H
#define GODOT_DRAW_HILLSHADE_H

#include "tile.h"

// Two texels more on each side, for the shader to blend with.
enum { HILLSHADE_SIZE = TILE_SIZE + 4 };

// From -1 on steep slopes that face the south-east to 1 on those that face the north-west. Water is
// 0. The tile's texels are no smaller than pixels. False if memory ran out.
bool hillshade_tile(const MapcPack *pack, TexelSquare tile, float *light);

#endif
