// The font's shapes.
#pragma once

#include <stdint.h>

// The strokes of a character, parted by spaces, or NULL if the font lacks it. A point is two hex
// digits, x and y: capitals reach from y = 0 to 10, and small letters from 3. After a '~' it only
// pulls the curve, as in TrueType.
const char *glyph_of(uint32_t code_point);
