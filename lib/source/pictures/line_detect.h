// Finds the lines in a drawing, hard or anti-aliased.
#pragma once

#include "source/pictures/sampling.h"

typedef enum {
    LINES_DARK,    // dark on light; a line's pixels become 1
    LINES_COLORED, // any color on white; they become its strength, up to 255
    LINES_BRIGHT,  // the same, on black
} LineStyle;

// A full map that is 0 off the lines.
RunMap line_detect(Arena *arena, Arena *scratch, const PlacedPicture *placed, LineStyle style,
                   Diagnostics *diags);
