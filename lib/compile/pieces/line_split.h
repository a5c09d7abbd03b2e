// Splits a piece of land along the lines that the designer drew.
#pragma once

#include "base/runmap.h"

// `lines` has NONE on each pixel of a line. Sets `split` to the shape with a number for each part
// that the lines close off, and returns how many there are. A line goes half to each side, and so
// does a speck of under `min_pixels`. Returns 0 if no line crosses the shape.
uint32_t line_split(Arena *arena, Arena *scratch, const RunMap *shape, const RunMap *lines,
                    uint32_t min_pixels, RunMap *split);
