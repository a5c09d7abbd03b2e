// The borders or the rivers of a tile, as one triangle strip for stroke.gdshader.
#ifndef GODOT_DRAW_STROKES_H
#define GODOT_DRAW_STROKES_H

#include "line_bands.h"
#include "tile.h"

// Vertices lie on the line, in texels. The shader moves each by its offset times half the width, so
// one strip serves any width and zoom. Starts as zeroes.
typedef struct StrokeStrip {
    VertexList vertices, offsets;
} StrokeStrip;

// What a border runs between, as bits. The add-on's scripts have the same numbers.
enum {
    BETWEEN_GROUND = 1,
    BETWEEN_WATER = 2,
    BETWEEN_SEA_AND_GROUND = 4,
    BETWEEN_LAKE_AND_GROUND = 8
};

// Those between locations of different `groups`. False if memory ran out.
bool stroke_borders(StrokeStrip *strip, const LineBands *borders, TexelSquare tile,
                    const int32_t *groups, int64_t between);

// Those whose size is in the range, with both its ends.
bool stroke_rivers(StrokeStrip *strip, const LineBands *rivers, TexelSquare tile, int64_t smallest,
                   int64_t largest);

void stroke_free(StrokeStrip *strip);

#endif
