// Finds the lines in a drawing, hard or anti-aliased.
#pragma once

#include "source/pictures/picture.h"

typedef enum {
    INK_DARK,    // dark on light; a line's pixels become 1
    INK_COLORED, // any color on white; they become its strength, up to 255
    INK_BRIGHT,  // the same, on black
} Ink;

// A full map that is 0 off the lines.
RunMap line_detect(Arena *arena, Arena *scratch, const Picture *picture, Ink ink,
                   Diagnostics *diags);
