// Finds the pixels of lines that have a width.
#pragma once

#include "source/vectors/polygon_raster.h"

// The pixels of `filled`, and those whose middles lie within half of `width` of a line, so that
// ends and bends are round. However thin a line is, its pixels are joined by their sides.
RowSpans stroke_raster(Arena *arena, Arena *scratch, const Viewport *viewport, Shape lines,
                       double width, RowSpans filled);
