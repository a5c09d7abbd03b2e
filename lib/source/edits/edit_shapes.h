// The pixels that an edit's points or picture stand for. A point may lie off the canvas, and on a
// map that wraps it then comes round at the other side.
#pragma once

#include "base/diag.h"
#include "base/runmap.h"

typedef VEC(Point) Points;

// The pixels whose middles lie inside, where a point is the top left corner of its pixel.
RunMap shape_of_polygon(Arena *arena, Canvas canvas, Points points);

// One pixel wide, through the pixel of each point.
RunMap shape_of_line(Arena *arena, Canvas canvas, Points points);

// What a round brush covers on its way through the points. One of an even width has its middle on
// the top left corner of a pixel.
RunMap shape_of_brush(Arena *arena, Canvas canvas, Points points, int32_t width);

// A full map of colors, with NONE where it is transparent. It must have the size of the canvas.
bool shape_of_picture(Arena *arena, const char *path, Where wanted_by, Canvas canvas,
                      RunMap *colors, Diagnostics *diags);
