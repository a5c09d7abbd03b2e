// The shape in which a line is drawn. Fills, strokes and picking all take it from here, and agree.
#ifndef GODOT_DRAW_CURVE_H
#define GODOT_DRAW_CURVE_H

#include "line_bands.h"
#include "tile.h"

// Starts as zeroes, and serves one line after another.
typedef struct LineCurve {
    VertexList corners; // as the pack has them
    VertexList points;  // in texels from the square's corner
    bool is_border;
} LineCurve;

// Close up, corners in the square are rounded. Far out, points too close to tell apart are dropped.
void curve_trace(LineCurve *curve, const LineBands *index, uint32_t line, TexelSquare square);

// False if memory ran out at any time.
bool curve_free(LineCurve *curve);

// The square, in pixels, with room for what rounding does to a line.
LineBounds curve_search_bounds(TexelSquare square);

#endif
